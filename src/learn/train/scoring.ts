import { type Random, randomBelow } from '../../base/random.ts';
import { createGame } from '../../engine/core/game.ts';
import type { Player } from '../../engine/core/player.ts';
import { playOut } from '../../engine/core/runner.ts';
import { changedRules } from '../../engine/rules/parse.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import type { Model } from '../network/model.ts';
import { evaluator } from '../network/network.ts';
import { networkPlayer, tablePlayer } from '../network/policy.ts';
import { makePlan, type Plan, type PlanText, parsePlan } from './plan.ts';

/**
 * Games that choose the best network, and games that say how good it is, are apart from each other, from
 * those trained on, and from the low seeds that people use.
 */
export const TEST_SEED = 2 ** 29;
export const VALIDATION_SEED = 2 ** 30;

/** A rich network's games are some fifty times longer, so it gets fewer. */
export const VALIDATION_GAMES = { basic: 100, rich: 20, sight: 40 };
export const TEST_GAMES = { basic: 500, rich: 40, sight: 200 };

/** More threads would take a run past 300 MB. DQN has a replay memory to hold, and needs them only to validate. */
export function defaultThreads({ method }: Plan, cores: number): number {
  return Math.min(cores, method === 'dqn' ? 2 : 12);
}

export function trainingSeed(random: Random): number {
  return 2 ** 31 + randomBelow(random, 2 ** 30);
}

/** A model, or an action for each basic state. */
export type Policy = Model | Uint8Array;

/** Games on consecutive seeds. It is plain data, so that a worker can be sent it. */
export interface Job {
  readonly policy: Policy;
  readonly firstSeed: number;
  readonly games: number;
}

/** Something that plays jobs under a plan's rules, in the order given, and answers with each total score. */
export type Scorer = (jobs: readonly Job[]) => Promise<number[]>;

/** For each scorer, so that a worker has its next batch while its answer is on the way. */
export const BATCHES_IN_FLIGHT = 2;

/** A table's games are so quick that a message for each job would show, so a batch holds up to this many. */
const TABLE_GAMES_A_BATCH = 30;

export function totalScore(rules: Rules, player: Player, firstSeed: number, games: number): number {
  let total = 0;
  for (let seed = firstSeed; seed < firstSeed + games; seed++) {
    const game = createGame(rules, seed);
    playOut(game, [player]);
    total += game.position.snakes[0].score;
  }
  return total;
}

/** What a worker does with each batch of jobs. */
export function jobPlayer(plan: PlanText): (jobs: readonly Job[]) => number[] {
  const { rules } = parsePlan(plan);
  return (jobs) =>
    jobs.map(({ policy, firstSeed, games }) => totalScore(rules, playerOf(policy), firstSeed, games));
}

function playerOf(policy: Policy): Player {
  return policy instanceof Uint8Array
    ? tablePlayer(policy)
    : networkPlayer(policy.senses, evaluator(policy.network));
}

/** DQN with basic senses and the default rules scores so little that it is quicker without starting any. */
export function needsWorkers({ method, senses, rules }: Plan): boolean {
  return method === 'evolve' || senses === 'rich' || changedRules('neuro', rules).length > 0;
}

export function localScorer(plan: Plan): Scorer {
  const play = jobPlayer(makePlan(plan));
  return async (jobs) => play(jobs);
}

/** Shares jobs among scorers. The totals do not depend on how many there are. Undefined if it was stopped. */
export async function scoreAll(
  scorers: readonly Scorer[],
  jobs: readonly Job[],
  isStopping: () => boolean = () => false,
): Promise<number[] | undefined> {
  const feeds = Array.from({ length: BATCHES_IN_FLIGHT }, () => scorers).flat();
  const totals: number[] = [];
  let next = 0;
  async function feed(scorer: Scorer): Promise<void> {
    while (next < jobs.length && !isStopping()) {
      const first = next;
      // Batches shrink toward the end, so that the workers finish together.
      next += Math.min(largestBatch(jobs[first]), Math.ceil((jobs.length - first) / (2 * feeds.length)));
      const answers = await scorer(jobs.slice(first, next));
      for (const [offset, total] of answers.entries()) totals[first + offset] = total;
    }
  }
  await Promise.all(feeds.map(feed));
  return next === jobs.length ? totals : undefined;
}

/** A network's games can be long, and stopping waits for the batches under way, so its jobs go singly. */
function largestBatch({ policy, games }: Job): number {
  return policy instanceof Uint8Array ? Math.ceil(TABLE_GAMES_A_BATCH / games) : 1;
}
