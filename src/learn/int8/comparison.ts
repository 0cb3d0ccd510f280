import { createGame } from '../../engine/core/game.ts';
import { playOut } from '../../engine/core/runner.ts';
import { createRules } from '../../engine/rules/parse.ts';
import type { Model } from '../network/model.ts';
import { evaluator } from '../network/network.ts';
import { networkPlayer } from '../network/policy.ts';
import { TEST_SEED, totalScore } from '../train/scoring.ts';
import { type Int8Network, int8Evaluator } from './int8.ts';

const MAX_GAMES = 500;

/** Few enough to take a second or two. */
const MAX_STEPS = { basic: Infinity, rich: 300_000, sight: 60_000 };

const PROMISED_SHARE = 0.97;

/** What a model scores under neuro before and after quantising, on the same games, in words, and a warning if it loses much. */
export function compareWithInt8(
  { senses, network }: Model,
  int8: Int8Network,
): { scores: string; warning?: string } {
  // One game from sight on neuro's own board can take all the steps.
  const size = senses === 'sight' ? { width: 10, height: 10 } : undefined;
  const rules = createRules('neuro', { size });
  const player = networkPlayer(senses, evaluator(network));
  let [games, steps, before] = [0, 0, 0];
  for (; games < MAX_GAMES && steps < MAX_STEPS[senses]; games++) {
    const game = createGame(rules, TEST_SEED + games);
    playOut(game, [player]);
    steps += game.position.steps;
    before += game.position.snakes[0].score;
  }
  const after = totalScore(rules, networkPlayer(senses, int8Evaluator(int8)), TEST_SEED, games);
  const scores = `Mean score over ${games} games${size ? ' on 10x10' : ''}: ${(before / games).toFixed(1)} in float, ${(after / games).toFixed(1)} in int8.`;
  if (after >= PROMISED_SHARE * before) return { scores };
  const kept = Math.floor((100 * after) / before);
  return { scores, warning: `int8 keeps only ${kept}% of this model's score, so prefer float for it` };
}
