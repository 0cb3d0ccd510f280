import { type Random, randomBelow } from '../../../base/random.ts';
import { MAX_SNAKES } from '../../maps/map.ts';
import { Events } from '../events.ts';
import { pressOrderOf, type Turn } from '../player.ts';
import type { Snake } from '../position.ts';

/** Ranks after every key press. */
const BOT_THAT_TURNED = 2 ** 29;
const EVERYONE_ELSE = BOT_THAT_TURNED + 1;

/** Reused by every step, which never runs inside another. */
const seats = new Uint8Array(MAX_SNAKES);

/**
 * The seats in the order that they move: people who turned, as they pressed; bots that turned; then the rest.
 * Shuffling first and then sorting stably leaves each group in a random order.
 */
export function moveOrder(snakes: readonly Snake[], turns: ArrayLike<Turn>, random: Random): Uint8Array {
  seats[0] = 0;
  for (let seat = 1; seat < snakes.length; seat++) {
    const place = randomBelow(random, seat + 1);
    seats[seat] = seats[place];
    seats[place] = seat;
  }
  for (let sorted = 1; sorted < snakes.length; sorted++) {
    const seat = seats[sorted];
    const rank = rankOf(snakes[seat], turns);
    let place = sorted;
    for (; place > 0 && rankOf(snakes[seats[place - 1]], turns) > rank; place--)
      seats[place] = seats[place - 1];
    seats[place] = seat;
  }
  return seats;
}

function rankOf(snake: Snake, turns: ArrayLike<Turn>): number {
  if (!(snake.events & Events.turned)) return EVERYONE_ELSE;
  return pressOrderOf(turns[snake.seat]) || BOT_THAT_TURNED;
}
