// What browser and terminal both say about a game.
import { type Position, stepsLeft } from '../engine/position.ts';
import type { Replay } from '../engine/replay.ts';
import { RULESETS } from '../engine/rulesets.ts';

export const SEAT_NAMES: readonly string[] = ['Magenta', 'Green', 'Red', 'Yellow'];

const SOLO_ENDS = {
  won: 'Board filled!',
  crashed: 'Game over',
  limit: 'Out of steps',
  stalled: 'Unfinished',
};

type Played = Pick<Replay, 'ruleset' | 'result'>;

export function headline({ ruleset, result: { end, winner, snakes } }: Played): string {
  if (RULESETS[ruleset].mode === 'solo' || snakes.length === 1 || end === 'stalled') return SOLO_ENDS[end];
  if (winner === null) return 'A draw';
  return `${SEAT_NAMES[winner]} wins${end === 'limit' ? ' on length' : ''}`;
}

/** "Game over · score 12 · 240 steps" */
export function outcome(played: Played): string {
  const { snakes, steps } = played.result;
  const score = snakes.length === 1 ? [`score ${snakes[0].score}`] : [];
  return [headline(played), ...score, count(steps, 'step')].join(' · ');
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Minutes and seconds until a limit ends the game, if one will. */
export function timeLeft(position: Position): string | undefined {
  const seconds = Math.ceil(stepsLeft(position) / position.rules.speed);
  if (seconds === Infinity) return undefined;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

/** A file's name without its ending. */
export function replayName({ ruleset, result }: Played): string {
  return `${ruleset}-${result.seed}`;
}
