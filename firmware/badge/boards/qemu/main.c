/*
 * The badge in QEMU, which has no display and no buttons. Its command line is a mode and a seed:
 *
 *   run    one game at full speed, and its result
 *   count  the same, and the instructions that an inference took
 *   trace  the whole badge, printing each I2C write and taking a key from the UART on each tick
 */
#include "badge.h"
#include "board.h"
#include "game.h"
#include "machine.h"

#define INSTRUCTIONS_A_TICK 50

static void print(const char *text) {
  while (*text) uart_put(*text++);
}

static void print_number(const char *label, uint32_t number) {
  uint32_t place = 1;
  print(label);
  while (number / place >= 10) place *= 10;
  for (; place > 0; place /= 10) uart_put((char)('0' + number / place % 10));
}

static void print_byte(uint8_t byte) {
  uart_put("0123456789abcdef"[byte >> 4]);
  uart_put("0123456789abcdef"[byte & 15]);
}

void board_i2c_write(uint8_t address, const uint8_t *bytes, int count) {
  print("i2c ");
  print_byte(address);
  for (int index = 0; index < count; index++) print_byte(bytes[index]);
  print("\n");
}

/* a and d turn, m changes who plays, q leaves, and any other key just lets the tick pass. */
unsigned board_buttons(void) {
  const char key = uart_get();
  if (key == 'q') machine_exit(0);
  return (key == 'a' ? BUTTON_LEFT : 0) | (key == 'd' ? BUTTON_RIGHT : 0) | (key == 'm' ? BUTTON_MODE : 0);
}

void board_sleep(int milliseconds) {
  print_number("sleep ", (uint32_t)milliseconds);
  print("\n");
}

static void play_one_game(uint32_t seed, int is_counting) {
  static struct game game;
  uint32_t ticks = 0;
  for (game_start(&game, seed); !game.is_over;) {
    uint8_t senses[SP_MAX_SENSES];
    sp_sense(&game.board, senses);
    const uint32_t before = machine_ticks();
    const enum sp_action action = sp_infer(senses);
    ticks += (before - machine_ticks()) & 0xffffff;
    game_step(&game, action);
  }
  print_number("seed ", seed);
  print_number(" score ", (uint32_t)game.score);
  print_number(" steps ", game.steps);
  if (is_counting) print_number(" instructions ", (uint32_t)((float)ticks * INSTRUCTIONS_A_TICK / (float)game.steps));
  print("\n");
}

int main(void) {
  const char *line = machine_command_line();
  const char mode = *line;
  uint32_t seed = 0;
  while (*line >= 'a') line++;
  do {
    const uint32_t digit = (uint32_t)(*++line - '0');
    if (digit > 9 || seed > (UINT32_MAX - digit) / 10) {
      print("SEED must be a whole number from 0 to 4294967295\n");
      return 1;
    }
    seed = seed * 10 + digit;
  } while (line[1]);

  if (mode == 't') badge_run(seed);
  else play_one_game(seed, mode == 'c');
  return 0;
}
