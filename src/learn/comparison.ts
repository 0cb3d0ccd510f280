import { createRules } from '../engine/setup.ts';
import { type Int8Network, int8Evaluator } from './int8.ts';
import type { Model } from './model.ts';
import { evaluator } from './network.ts';
import { networkPlayer } from './policy.ts';
import { TEST_SEED, totalScore } from './train/scoring.ts';

/** Few enough to take about a second. */
const GAMES = { basic: 500, rich: 4 };

/** A sentence on what a model scores under neuro before and after quantising, on the same games. */
export function compareWithInt8({ senses, network }: Model, int8: Int8Network): string {
  const games = GAMES[senses];
  const [before, after] = [evaluator(network), int8Evaluator(int8)].map((evaluate) =>
    (totalScore(createRules('neuro'), networkPlayer(senses, evaluate), TEST_SEED, games) / games).toFixed(1),
  );
  return `Mean score over ${games} games: ${before} in float, ${after} in int8.`;
}
