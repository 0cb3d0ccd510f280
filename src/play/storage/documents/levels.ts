import * as v from 'valibot';
import type { StoredDocument } from '../storage.ts';

/** How a level was won. Outside a sprint the score is the goal, whatever a last star added to it. */
export interface Win {
  readonly score: number;
  readonly steps: number;
}

export interface BestRun extends Win {
  /** As in a replay. */
  readonly turns: string;
}

export interface Progress {
  /** The best win of each level, by `keyOf`. Its stars follow from the level's marks. */
  readonly best: Readonly<Record<string, BestRun>>;
}

const Whole = v.pipe(v.number(), v.integer(), v.minValue(0));

export const PROGRESS: StoredDocument<Progress> = {
  noun: 'levels',
  schema: v.object({
    best: v.record(v.string(), v.object({ score: Whole, steps: Whole, turns: v.string() })),
  }),
  initial: { best: {} },
};

export function isBetter(win: Win, than: Win | undefined): boolean {
  return !than || win.score > than.score || (win.score === than.score && win.steps < than.steps);
}

/** The better run of each level. */
export function mergeWins({ best }: Progress, other: Progress): Progress {
  const better = Object.entries(other.best).filter(([key, run]) => isBetter(run, best[key]));
  return { best: { ...best, ...Object.fromEntries(better) } };
}
