#include "game.h"

#define START_LENGTH 3
#define STEPS_PER_SECTION 100

/* Where `serpentry run` gives up on a game that eats nothing. */
#define STALL_LIMIT (10 * GAME_CELLS)

/* mulberry32 */
static uint32_t next_random(struct game *game) {
  uint32_t bits = game->random += 0x6d2b79f5;
  bits = (bits ^ (bits >> 15)) * (bits | 1);
  bits ^= bits + (bits ^ (bits >> 7)) * (bits | 61);
  return bits ^ (bits >> 14);
}

static void place_food(struct game *game) {
  do {
    const int cell = (int)(((uint64_t)next_random(game) * GAME_CELLS) >> 32);
    game->board.food.x = cell % SP_WIDTH;
    game->board.food.y = cell / SP_WIDTH;
  } while (!sp_is_free(&game->board, game->board.food));
}

struct sp_point game_section(const struct game *game, int section) {
  const int index = (game->first + section) % GAME_CELLS;
  const struct sp_point point = {game->ring[index].x, game->ring[index].y};
  return point;
}

static void push_head(struct game *game, struct sp_point head) {
  struct sp_board *board = &game->board;
  const int index = (game->first + board->length++) % GAME_CELLS;
  game->ring[index].x = (uint8_t)head.x;
  game->ring[index].y = (uint8_t)head.y;
  board->taken[head.y] |= (uint32_t)1 << head.x;
  board->free_cells--;
  board->head = head;
  board->tail = game_section(game, 0);
}

static void pop_tail(struct game *game) {
  struct sp_board *board = &game->board;
  board->taken[board->tail.y] &= ~((uint32_t)1 << board->tail.x);
  board->free_cells++;
  board->length--;
  game->first = (game->first + 1) % GAME_CELLS;
}

void game_start(struct game *game, uint32_t seed) {
  struct sp_board *board = &game->board;
  for (int y = 0; y < SP_HEIGHT; y++) board->taken[y] = 0;
  board->heading = SP_RIGHT;
  board->length = game->first = game->score = game->is_over = 0;
  board->free_cells = GAME_CELLS;
  board->hunger = game->steps = 0;
  game->random = seed;
  for (int behind = START_LENGTH - 1; behind >= 0; behind--) {
    const struct sp_point section = {SP_WIDTH / 2 - behind, SP_HEIGHT / 2};
    push_head(game, section);
  }
  place_food(game);
}

void game_step(struct game *game, enum sp_action action) {
  struct sp_board *board = &game->board;
  const enum sp_direction heading = sp_turned(board->heading, action);
  const struct sp_point next = sp_moved(board->head, heading);
  const int eats = next.x == board->food.x && next.y == board->food.y;

  game->steps++;
  game->is_over = game->steps > (uint32_t)(STEPS_PER_SECTION * (board->length + 1)) || !sp_is_free(board, next);
  if (game->is_over) return;

  board->heading = heading;
  if (!eats) pop_tail(game);
  push_head(game, next);
  game->score += eats;
  board->hunger = eats ? 0 : board->hunger + 1;
  game->is_over = board->free_cells == 0 || board->hunger == STALL_LIMIT;
  if (eats && !game->is_over) place_food(game);
}
