/* The Lab's preview draws the same picture, and a test holds the two to the pixel. */
#include "screen.h"

#include "ssd1306.h"

/* Cells are two pixels apart and the body one pixel wide, so that its coils stay distinct. */
#define BOARD_LEFT 3
#define BOARD_TOP 8
#define PANEL_LEFT 78

/* Three by five pixels: an octal digit for each row, from the top. */
static const char characters[] = "0123456789BCENORSTUY";
static const uint16_t glyphs[] = {
    075557, 026227, 071747, 071317, 055711, 074717, 074757, 071122, 075757, 075717,
    065656, 034443, 074647, 065555, 025552, 065655, 034216, 072222, 055557, 055222,
};

static void draw_character(int x, int y, char character, int zoom) {
  int index = 0;
  while (characters[index] != character) index++;
  for (int pixel = 0; pixel < 15; pixel++) {
    if ((glyphs[index] >> (14 - pixel)) & 1) oled_fill(x + pixel % 3 * zoom, y + pixel / 3 * zoom, zoom, zoom);
  }
}

static void draw_word(int y, const char *word) {
  for (int x = PANEL_LEFT; *word; word++, x += 4) draw_character(x, y, *word, 1);
}

static void draw_number(int y, int number, int zoom) {
  int x = PANEL_LEFT + 4 * zoom * ((number > 9) + (number > 99));
  for (; x >= PANEL_LEFT; x -= 4 * zoom, number /= 10) draw_character(x, y, (char)('0' + number % 10), zoom);
}

static void draw_board(const struct game *game) {
  const struct sp_board *board = &game->board;
  const int width = 2 * SP_WIDTH + 5, height = 2 * SP_HEIGHT + 5;
  oled_fill(BOARD_LEFT - 3, BOARD_TOP - 3, width, 1);
  oled_fill(BOARD_LEFT - 3, BOARD_TOP + height - 4, width, 1);
  oled_fill(BOARD_LEFT - 3, BOARD_TOP - 3, 1, height);
  oled_fill(BOARD_LEFT + width - 4, BOARD_TOP - 3, 1, height);

  for (int section = 0; section + 1 < board->length; section++) {
    const struct sp_point at = game_section(game, section), next = game_section(game, section + 1);
    oled_fill(BOARD_LEFT + 2 * at.x, BOARD_TOP + 2 * at.y, 1, 1);
    oled_fill(BOARD_LEFT + at.x + next.x, BOARD_TOP + at.y + next.y, 1, 1);
  }
  oled_fill(BOARD_LEFT + 2 * board->head.x - 1, BOARD_TOP + 2 * board->head.y - 1, 3, 3);
  if (board->free_cells == 0) return;
  oled_fill(BOARD_LEFT + 2 * board->food.x - 1, BOARD_TOP + 2 * board->food.y, 3, 1);
  oled_fill(BOARD_LEFT + 2 * board->food.x, BOARD_TOP + 2 * board->food.y - 1, 1, 3);
}

void screen_show(const struct game *game, int best, int is_person) {
  draw_board(game);
  draw_word(5, "SCORE");
  draw_number(12, game->score, 3);
  draw_word(31, "BEST");
  draw_number(38, best, 2);
  draw_word(53, is_person ? "YOU" : "NET");
  oled_flush();
}
