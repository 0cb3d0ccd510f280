import { type Random, randomBelow } from '../../base/random.ts';
import { createGame } from '../../engine/core/game.ts';
import type { Bot, Player } from '../../engine/core/player.ts';
import { playOut, seatBot } from '../../engine/core/runner.ts';
import { changedRules } from '../../engine/rules/parse.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import type { Model } from '../network/model.ts';
import { isContest } from './plan/boards.ts';
import type { Plan } from './plan/plan.ts';

/**
 * Games that choose the best network, and games that say how good it is, are apart from each other, from
 * those trained on, and from the low seeds that people use.
 */
export const TEST_SEED = 2 ** 29;
export const VALIDATION_SEED = 2 ** 30;

/** A basic network's games are far shorter than any other's, so it gets more. */
export const VALIDATION_GAMES = { basic: 100, rich: 20, sight: 20 };
export const TEST_GAMES = { basic: 500, rich: 40, sight: 100 };

/** Scoring is cut into this many jobs, whatever the number of cores. */
export const JOBS = 20;

/** PPO spends much the same share of its time on validation, however often that is. */
export function validationGames({ method, senses, settings }: Plan): number {
  return (
    VALIDATION_GAMES[senses] * (method === 'ppo' ? Math.min(20, Math.ceil(settings.validateEvery / 100)) : 1)
  );
}

/**
 * More threads would take a run past its bounds of memory. DQN has a replay memory to hold, and needs them only to
 * validate.
 */
export function defaultThreads({ method }: Plan, cores: number): number {
  return Math.min(cores, { dqn: 2, evolve: 12, ppo: 16 }[method]);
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

/**
 * How many threads to start, of those that a run may use. PPO's own thread is one of its workers, and DQN with basic
 * senses and the default rules scores so little that it is quicker without any.
 */
export function threadsToStart({ method, senses, rules }: Plan, threads: number): number {
  if (method === 'ppo') return threads - 1;
  return method === 'evolve' || senses !== 'basic' || changedRules('neuro', rules).length > 0 ? threads : 0;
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

/**
 * What a player scores in one of a plan's games; seeds go round its boards, then seats, then opponents. Among rivals
 * that is 100 for a win. In a mix, where large boards must not outweigh small ones, food counts as a percent of the room.
 */
export function scoreOf(
  { boards, against }: Pick<Plan, 'boards' | 'against'>,
  player: Player,
  seed: number,
  bots: Readonly<Record<string, Bot>> = {},
): number {
  const rules = boards[seed % boards.length];
  const round = Math.floor(seed / boards.length);
  const own = round % rules.players;
  const opponent = bots[against[Math.floor(round / rules.players) % against.length]];
  const game = createGame(rules, seed);
  const { position } = game;
  const room = position.freeCells;
  playOut(
    game,
    position.snakes.map(({ seat }) => (seat === own ? player : seatBot(opponent, game, seat))),
  );
  if (isContest(rules)) return 100 * +(position.winner === own);
  return position.snakes[0].score * (boards.length > 1 ? 100 / room : 1);
}
