import { freshSeed } from '../setup.ts';
import { mergeScores, SCORES } from './scores.ts';
import type { Storage } from './storage.ts';

/** The handheld's best scores lie among the others, under this and a game's id. */
const PREFIX = 'game=';

export interface HandheldOptions {
  readonly seed: number;
  readonly time: () => string;
  readonly bests: Readonly<Record<string, number>>;
  readonly onBest: (id: string, score: number) => void;
}

/** What a real handheld takes from outside: a seed, the time of day, and somewhere to keep its best scores. */
export async function deviceOptionsFrom(storage: Storage): Promise<HandheldOptions> {
  const own = Object.entries((await storage.load(SCORES)).best).filter(([key]) => key.startsWith(PREFIX));
  return {
    seed: freshSeed(),
    time: () => new Date().toTimeString().slice(0, 5),
    bests: Object.fromEntries(own.map(([key, score]) => [key.slice(PREFIX.length), score])),
    onBest(id, score) {
      void storage.update(SCORES, (stored) =>
        mergeScores(stored, { best: { [PREFIX + id]: Math.floor(score) } }),
      );
    },
  };
}
