import { SIZE_FIELD } from '../../../engine/board/size.ts';
import { ENDS, type GameResult } from '../../../engine/core/runner.ts';
import type { Setup } from '../../../play/setup.ts';
import { count } from '../../../play/words.ts';
import { table } from '../../output.ts';
import { type BotSummary, type Rate, rateOf, type Summary } from './summary.ts';

/** More games than this are summed up without being listed. */
const MAX_LISTED = 20;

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
  return [title, ...list, ...totals, ...summary.snakes.flatMap(faultLines)];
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

function battleTotals({ games, draws = 0, snakes }: Summary): string[] {
  const percents = ({ share, low, high }: Rate): string[] => [
    `${tenths(100 * share)}%`,
    `${tenths(100 * low)}-${tenths(100 * high)}%`,
  ];
  const rows = snakes.map(({ bot, wins, winRate, score, length }) => [
    bot,
    whole(wins),
    ...percents(winRate),
    tenths(score.mean),
    tenths(length.mean),
  ]);
  return table(
    ['Bot', 'Wins', 'Rate', '95% interval', 'Mean score', 'Mean length'],
    [...rows, ['(draws)', whole(draws), ...percents(rateOf(draws, games)), '-', '-']],
  );
}

function faultLines({ bot, faults }: BotSummary): string[] {
  if (!faults) return [];
  return [
    '',
    `${bot} failed, and went straight on, in ${count(faults.count, 'step')} of ${count(faults.games, 'game')}.`,
    `First at step ${faults.step} of seed ${faults.seed}: ${faults.error}`,
  ];
}
