#include "ssd1306.h"

#include "board.h"

#define ADDRESS 0x3c
#define PAGES (OLED_HEIGHT / 8)

/* The first byte of a write says what the rest are. */
#define COMMANDS 0x00
#define PIXELS 0x40

/* A byte is a column of eight pixels, with the top one in its lowest bit. */
static uint8_t frame[PAGES][OLED_WIDTH];
static uint8_t shown[PAGES][OLED_WIDTH];

static void send(uint8_t kind, const uint8_t *bytes, int count) {
  static uint8_t message[1 + OLED_WIDTH];
  message[0] = kind;
  for (int index = 0; index < count; index++) message[1 + index] = bytes[index];
  board_i2c_write(ADDRESS, message, 1 + count);
}

static void send_span(int page, int first, int last) {
  const uint8_t window[] = {0x21, (uint8_t)first, (uint8_t)last, 0x22, (uint8_t)page, (uint8_t)page};
  send(COMMANDS, window, sizeof window);
  send(PIXELS, &frame[page][first], last - first + 1);
}

void oled_start(void) {
  static const uint8_t set_up[] = {
      0xae,       /* display off */
      0xd5, 0x80, /* the usual clock */
      0xa8, 0x3f, /* 64 rows */
      0xd3, 0x00, /* no vertical offset */
      0x40,       /* start at row 0 */
      0x8d, 0x14, /* charge pump on */
      0x20, 0x00, /* horizontal addressing */
      0xa1, 0xc8, /* upright, as modules are usually mounted */
      0xda, 0x12, /* how the rows of a 128x64 panel are wired */
      0x81, 0x7f, /* half contrast */
      0xa4, 0xa6, /* show the memory, not inverted */
  };
  static const uint8_t display_on = 0xaf;
  send(COMMANDS, set_up, sizeof set_up);
  /* Its memory is noise at power-up. */
  for (int page = 0; page < PAGES; page++) send_span(page, 0, OLED_WIDTH - 1);
  send(COMMANDS, &display_on, 1);
}

void oled_fill(int x, int y, int width, int height) {
  for (int row = y; row < y + height; row++) {
    for (int column = x; column < x + width; column++) frame[row / 8][column] |= (uint8_t)(1 << (row % 8));
  }
}

/* A whole frame takes 23 ms at 400 kHz, which is nearly all of a step. */
void oled_flush(void) {
  for (int page = 0; page < PAGES; page++) {
    int first = 0, last = OLED_WIDTH - 1;
    while (first <= last && frame[page][first] == shown[page][first]) first++;
    while (last > first && frame[page][last] == shown[page][last]) last--;
    if (first <= last) send_span(page, first, last);
    for (int column = 0; column < OLED_WIDTH; column++) {
      shown[page][column] = frame[page][column];
      frame[page][column] = 0;
    }
  }
}
