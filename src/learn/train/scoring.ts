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
export const VALIDATION_GAMES = { basic: 100, rich: 20 };
export const TEST_GAMES = { basic: 500, rich: 40 };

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
export type Scorer = (job: Job) => Promise<number>;

export function totalScore(rules: Rules, player: Player, firstSeed: number, games: number): number {
  let total = 0;
  for (let seed = firstSeed; seed < firstSeed + games; seed++) {
    const game = createGame(rules, seed);
    playOut(game, [player]);
    total += game.position.snakes[0].score;
  }
  return total;
}

/** What a worker does with each job. */
export function jobPlayer(plan: PlanText): (job: Job) => number {
  const { rules } = parsePlan(plan);
  return ({ policy, firstSeed, games }) => {
    const player =
      policy instanceof Uint8Array
        ? tablePlayer(policy)
        : networkPlayer(policy.senses, evaluator(policy.network));
    return totalScore(rules, player, firstSeed, games);
  };
}

/** DQN with basic senses and the usual rules scores so little that it is quicker without starting any. */
export function needsWorkers({ method, senses, rules }: Plan): boolean {
  return method === 'evolve' || senses === 'rich' || changedRules('neuro', rules).length > 0;
}

export function localScorer(plan: Plan): Scorer {
  const play = jobPlayer(makePlan(plan));
  return async (job) => play(job);
}

/** A worker as a scorer. Give each of its answers to `receive`. */
export function remoteScorer(send: (job: Job) => void): { scorer: Scorer; receive(total: number): void } {
  const waiting: ((total: number) => void)[] = [];
  return {
    scorer: (job) =>
      new Promise((resolve) => {
        waiting.push(resolve);
        send(job);
      }),
    receive: (total) => waiting.shift()?.(total),
  };
}

/** Shares jobs among scorers. The totals do not depend on how many there are. Undefined if it was stopped. */
export async function scoreAll(
  scorers: readonly Scorer[],
  jobs: readonly Job[],
  isStopping: () => boolean = () => false,
): Promise<number[] | undefined> {
  const totals: number[] = [];
  let next = 0;
  async function feed(scorer: Scorer): Promise<void> {
    while (next < jobs.length && !isStopping()) {
      const index = next++;
      totals[index] = await scorer(jobs[index]);
    }
  }
  // Two feeds each, so that a worker has its next job while its answer is on the way.
  await Promise.all([...scorers, ...scorers].map(feed));
  return next === jobs.length ? totals : undefined;
}
