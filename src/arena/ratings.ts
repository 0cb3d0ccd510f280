import { rate, rating } from 'openskill';
import type { GameResult } from '../engine/core/runner.ts';
import { placesOf } from './standings.ts';

/** A game, and which bot sat in each seat. */
export interface RatedGame {
  readonly bots: readonly number[];
  readonly result: GameResult;
}

export interface Rating {
  /** Every bot starts at 25. */
  readonly rating: number;
  /** One standard deviation. */
  readonly uncertainty: number;
}

/** OpenSkill's ratings of `count` bots after some games, taken in order. */
export function ratingsOf(count: number, games: readonly RatedGame[]): Rating[] {
  const ratings = Array.from({ length: count }, () => rating());
  for (const { bots, result } of games) {
    // A tau of 0 says that skill does not drift: a bot is the same in its last game as in its first.
    const rated = rate(
      bots.map((bot) => [ratings[bot]]),
      { rank: placesOf(result), tau: 0 },
    );
    for (const [seat, bot] of bots.entries()) [ratings[bot]] = rated[seat];
  }
  return ratings.map(({ mu, sigma }) => ({ rating: mu, uncertainty: sigma }));
}

/** In row a and column b, the games in which bot a took a better place than bot b. */
export function headToHead(count: number, games: readonly RatedGame[]): number[][] {
  const wins = Array.from({ length: count }, () => Array<number>(count).fill(0));
  for (const { bots, result } of games) {
    const places = placesOf(result);
    for (const [seat, bot] of bots.entries())
      for (const [other, rival] of bots.entries()) wins[bot][rival] += +(places[seat] < places[other]);
  }
  return wins;
}
