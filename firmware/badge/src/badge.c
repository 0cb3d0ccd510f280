#include "badge.h"

#include "board.h"
#include "screen.h"
#include "ssd1306.h"

/* The network makes a step on every tick, 40 a second, and a person 8 a second. */
#define TICK_MS 25
#define PERSON_TICKS 5
#define READY_TICKS 40
#define OVER_TICKS 80
#define MAX_TURNS 3

static struct game game;
static int is_person;
static int bests[2];
static int ticks_to_wait;

/* A person's presses, of which one is used each step. */
static enum sp_action turns[MAX_TURNS];
static int turn_count;

static void queue_turn(enum sp_action action) {
  if (turn_count < MAX_TURNS) turns[turn_count++] = action;
}

static enum sp_action next_turn(void) {
  const enum sp_action action = turn_count > 0 ? turns[0] : SP_STRAIGHT;
  for (int index = 1; index < turn_count; index++) turns[index - 1] = turns[index];
  if (turn_count > 0) turn_count--;
  return action;
}

static void start_game(uint32_t seed) {
  game_start(&game, seed);
  turn_count = 0;
  ticks_to_wait = is_person ? READY_TICKS : 1;
  screen_show(&game, bests[is_person], is_person);
}

static void play_step(void) {
  game_step(&game, is_person ? next_turn() : sp_decide(&game.board));
  if (game.score > bests[is_person]) bests[is_person] = game.score;
  ticks_to_wait = game.is_over ? OVER_TICKS : is_person ? PERSON_TICKS : 1;
  screen_show(&game, bests[is_person], is_person);
}

void badge_run(uint32_t seed) {
  oled_start();
  start_game(seed);
  for (;;) {
    board_sleep(TICK_MS);
    const unsigned buttons = board_buttons();
    if (buttons & BUTTON_LEFT) queue_turn(SP_TURN_LEFT);
    if (buttons & BUTTON_RIGHT) queue_turn(SP_TURN_RIGHT);
    if (buttons & BUTTON_MODE) is_person = !is_person;
    else if (--ticks_to_wait > 0) continue;

    if (game.is_over || (buttons & BUTTON_MODE)) start_game(++seed);
    else play_step();
  }
}
