import * as v from 'valibot';
import type { StoredDocument } from '../storage.ts';

interface Scores {
  /** A person's best solo score for each set of rules, by `makeSetup`, and for each of the handheld's games. */
  readonly best: Readonly<Record<string, number>>;
}

export const SCORES: StoredDocument<Scores> = {
  noun: 'scores',
  schema: v.object({ best: v.record(v.string(), v.pipe(v.number(), v.integer(), v.minValue(0))) }),
  initial: { best: {} },
};

/** The better of each score. */
export function mergeScores({ best }: Scores, other: Scores): Scores {
  const better = Object.entries(other.best).filter(([key, score]) => !(best[key] >= score));
  return { best: { ...best, ...Object.fromEntries(better) } };
}
