import { SIZE_FIELD } from '../engine/field.ts';
import { ENDS, type GameResult } from '../engine/runner.ts';
import type { Setup } from '../play/setup.ts';
import { count } from '../play/words.ts';
import { table } from './output.ts';

/** More games than this are summed up without being listed. */
const MAX_LISTED = 20;

export interface Spread {
  readonly mean: number;
  readonly min: number;
  readonly median: number;
  readonly p95: number;
  readonly max: number;
}

export interface Summary {
  readonly games: number;
  readonly ends: Readonly<Record<string, number>>;
  readonly steps: Spread;
  readonly snakes: readonly { bot: string | null; wins: number; score: Spread; length: Spread }[];
}

/** Percentiles are by nearest rank, so each is a value that some game had. */
function spreadOf(values: readonly number[]): Spread {
  const sorted = Float64Array.from(values).sort();
  const percentile = (percent: number): number => sorted[Math.ceil((sorted.length * percent) / 100) - 1];
  const mean = sorted.reduce((sum, value) => sum + value) / sorted.length;
  return { mean, min: sorted[0], median: percentile(50), p95: percentile(95), max: percentile(100) };
}

export function summarise(results: readonly GameResult[]): Summary {
  return {
    games: results.length,
    ends: Object.fromEntries(ENDS.map((end) => [end, results.filter((game) => game.end === end).length])),
    steps: spreadOf(results.map(({ steps }) => steps)),
    snakes: results[0].snakes.map(({ bot }, seat) => ({
      bot,
      wins: results.filter(({ winner }) => winner === seat).length,
      score: spreadOf(results.map(({ snakes }) => snakes[seat].score)),
      length: spreadOf(results.map(({ snakes }) => snakes[seat].length)),
    })),
  };
}

const whole = (value: number): string => value.toLocaleString('en');
const tenths = (value: number): string =>
  value.toLocaleString('en', { minimumFractionDigits: 1, maximumFractionDigits: 1 });

/** The lines that `run` prints for people. */
export function report(
  { ruleset, rules }: Setup,
  results: readonly GameResult[],
  summary: Summary,
): string[] {
  const ends = ENDS.filter((end) => summary.ends[end] > 0).map((end) => `${whole(summary.ends[end])} ${end}`);
  const title = `${count(results.length, 'game')} of ${ruleset} on ${SIZE_FIELD.format(rules.size)}: ${ends.join(', ')}`;
  const isSolo = rules.mode === 'solo';
  const list =
    results.length <= MAX_LISTED ? ['', ...(isSolo ? soloList(results) : battleList(results))] : [];
  const totals = results.length > 1 ? ['', ...(isSolo ? soloTotals(summary) : battleTotals(summary))] : [];
  return [title, ...list, ...totals];
}

function soloList(results: readonly GameResult[]): string[] {
  return table(
    ['Seed', 'Bot', 'Score', 'Length', 'Steps', 'End'],
    results.map(({ seed, steps, end, snakes: [{ bot, score, length }] }) => [
      `${seed}`,
      `${bot}`,
      ...[score, length, steps].map(whole),
      end,
    ]),
  );
}

function soloTotals({ steps, snakes: [{ bot, score, length }] }: Summary): string[] {
  return table(
    [`${bot}`, 'Mean', 'Min', 'Median', '95th', 'Max'],
    Object.entries({ Score: score, Length: length, Steps: steps }).map(
      ([name, { mean, min, median, p95, max }]) => [
        name,
        tenths(mean),
        ...[min, median, p95, max].map(whole),
      ],
    ),
  );
}

function battleList(results: readonly GameResult[]): string[] {
  return table(
    ['Seed', 'Steps', 'End', 'Winner', 'Lengths'],
    results.map(({ seed, steps, end, winner, snakes }) => [
      `${seed}`,
      whole(steps),
      end,
      winner === null ? 'none' : `${snakes[winner].bot} (seat ${winner + 1})`,
      snakes.map(({ length }) => length).join(' / '),
    ]),
  );
}

function battleTotals({ games, snakes }: Summary): string[] {
  const share = (part: number): string => `${tenths((100 * part) / games)}%`;
  const undecided = games - snakes.reduce((sum, { wins }) => sum + wins, 0);
  const rows = snakes.map(({ bot, wins, score, length }, seat) => [
    `${seat + 1}`,
    `${bot}`,
    whole(wins),
    share(wins),
    tenths(score.mean),
    tenths(length.mean),
  ]);
  return table(
    ['Seat', 'Bot', 'Wins', 'Share', 'Mean score', 'Mean length'],
    [...rows, ['-', 'no winner', whole(undecided), share(undecided), '-', '-']],
  );
}
