import * as v from 'valibot';
import type { Replay } from '../../engine/replay/replay.ts';
import { makeSetup } from '../links/link.ts';
import type { Setup } from '../setup.ts';
import type { Storage, StoredDocument } from './storage.ts';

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

/** Best scores that can be asked for at once, and are stored in the background. */
export class BestScores {
  readonly #storage: Storage;
  #scores = SCORES.initial;

  constructor(storage: Storage) {
    this.#storage = storage;
  }

  async load(): Promise<this> {
    this.#scores = mergeScores(await this.#storage.load(SCORES), this.#scores);
    return this;
  }

  bestUnder(setup: Setup): number {
    return this.#scores.best[makeSetup(setup)] ?? 0;
  }

  /** Tells whether a game is a new best. A bot's counts for nothing. */
  enter(setup: Setup, { result }: Pick<Replay, 'result'>): boolean {
    const [{ bot, score }] = result.snakes;
    if (bot !== null || score <= this.bestUnder(setup)) return false;
    const entry = { best: { [makeSetup(setup)]: score } };
    this.#scores = mergeScores(this.#scores, entry);
    void this.#storage.update(SCORES, (stored) => mergeScores(stored, entry));
    return true;
  }
}
