/* A 128x64 SSD1306 OLED on I2C. Draw a whole frame, then flush it. */
#ifndef SERPENTRY_SSD1306_H
#define SERPENTRY_SSD1306_H

#define OLED_WIDTH 128
#define OLED_HEIGHT 64

void oled_start(void);

/* Lights a rectangle of the next frame, which must lie on the screen. */
void oled_fill(int x, int y, int width, int height);

/* Sends what differs from the last frame, and starts a blank one. */
void oled_flush(void);

#endif
