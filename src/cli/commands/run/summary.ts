import { fixtureOf } from '../../../arena/schedule.ts';
import { countDeaths, type DeathCounts } from '../../../arena/standings.ts';
import { ENDS } from '../../../engine/core/runner.ts';
import type { Batch, BatchResult } from '../../games/chunks.ts';
import { type Conduct, conductOf } from '../../games/conduct.ts';

export interface Spread {
  readonly mean: number;
  readonly min: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
}

/** A share from 0 to 1, and the bounds of its 95% confidence interval. */
export interface Rate {
  readonly share: number;
  readonly low: number;
  readonly high: number;
}

export interface BotSummary extends Conduct {
  readonly bot: string;
  readonly wins: number;
  readonly winRate: Rate;
  readonly score: Spread;
  readonly length: Spread;
  /** How many of its games ended for it by each cause. */
  readonly deaths: DeathCounts;
}

export interface Summary {
  readonly games: number;
  readonly ends: Readonly<Record<string, number>>;
  /** Battles that nobody won. */
  readonly draws?: number;
  readonly steps: Spread;
  /** In the order of `--bots`, wherever each sat. */
  readonly snakes: readonly BotSummary[];
}

/** Standard deviations each side of the mean that hold 95% of a normal distribution. */
const Z = 1.96;

export function summarise(batch: Batch, results: readonly BatchResult[]): Summary {
  const countWhere = (test: (result: BatchResult) => boolean): number => results.filter(test).length;
  return {
    games: results.length,
    ends: Object.fromEntries(ENDS.map((wanted) => [wanted, countWhere(({ end }) => end === wanted)])),
    draws: batch.setup.rules.mode === 'battle' ? countWhere(({ winner }) => winner === null) : undefined,
    steps: spreadOf(results.map(({ steps }) => steps)),
    snakes: batch.bots.map((_, bot) => summariseBot(batch, results, bot)),
  };
}

function summariseBot({ schedule }: Batch, results: readonly BatchResult[], bot: number): BotSummary {
  const games = results.map(({ seed, winner, snakes }, index) => {
    const seat = fixtureOf(schedule, index).bots.indexOf(bot);
    return { seed, snake: snakes[seat], isWon: winner === seat };
  });
  const snakes = games.map(({ snake }) => snake);
  const wins = games.filter(({ isWon }) => isWon).length;
  return {
    bot: `${snakes[0].bot}`,
    wins,
    winRate: rateOf(wins, results.length),
    score: spreadOf(snakes.map(({ score }) => score)),
    length: spreadOf(snakes.map(({ length }) => length)),
    deaths: countDeaths(snakes),
    ...conductOf(games),
  };
}

/** Wilson's interval, which stays honest for few games and for shares near 0 or 1. */
export function rateOf(hits: number, tries: number): Rate {
  const middle = (hits + Z ** 2 / 2) / (tries + Z ** 2);
  const margin = (Z * Math.sqrt((hits * (tries - hits)) / tries + Z ** 2 / 4)) / (tries + Z ** 2);
  return { share: hits / tries, low: Math.max(0, middle - margin), high: Math.min(1, middle + margin) };
}

/** Percentiles are by nearest rank, so each is a value that some game had. */
function spreadOf(values: readonly number[]): Spread {
  const sorted = Float64Array.from(values).sort();
  const percentile = (percent: number): number => sorted[Math.ceil((sorted.length * percent) / 100) - 1];
  const mean = sorted.reduce((sum, value) => sum + value) / sorted.length;
  return { mean, min: sorted[0], median: percentile(50), p95: percentile(95), max: percentile(100) };
}
