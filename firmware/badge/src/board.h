/* All that the badge needs from its hardware. To port it, write these three functions. */
#ifndef SERPENTRY_BOARD_H
#define SERPENTRY_BOARD_H

#include <stdint.h>

enum { BUTTON_LEFT = 1, BUTTON_RIGHT = 2, BUTTON_MODE = 4 };

/* One whole write, to a 7-bit address. The bytes are in RAM, and at most 129. */
void board_i2c_write(uint8_t address, const uint8_t *bytes, int count);

/* The buttons that have gone down since the last call. */
unsigned board_buttons(void);

/* Sleeps until this long after it last woke, so that the time spent working does not slow the game. */
void board_sleep(int milliseconds);

#endif
