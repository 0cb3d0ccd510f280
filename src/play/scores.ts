import * as v from 'valibot';
import type { Replay } from '../engine/replay.ts';
import { makeSetup, type Setup } from './setup.ts';
import type { Kept } from './shelf.ts';

export interface Scores {
  /** A person's best solo score for each set of rules, by `makeSetup`. */
  readonly best: Readonly<Record<string, number>>;
}

export const SCORES: Kept<Scores> = {
  noun: 'scores',
  version: 1,
  schema: v.object({ best: v.record(v.string(), v.pipe(v.number(), v.integer(), v.minValue(0))) }),
  initial: { best: {} },
};

export function bestScore(scores: Scores, setup: Setup): number {
  return scores.best[makeSetup(setup)] ?? 0;
}

/** The scores after a game under `setup`. A bot's game counts for nothing. */
export function withGame(scores: Scores, setup: Setup, { result }: Replay): Scores {
  const [{ bot, score }] = result.snakes;
  if (bot !== null || score <= bestScore(scores, setup)) return scores;
  return { best: { ...scores.best, [makeSetup(setup)]: score } };
}
