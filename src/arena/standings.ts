import type { Cause } from '../engine/core/position.ts';
import type { GameResult, SnakeResult } from '../engine/core/runner.ts';

/** The commonest first. */
export type DeathCounts = Partial<Record<Cause, number>>;

export function countDeaths(snakes: readonly SnakeResult[]): DeathCounts {
  const counts = new Map<Cause, number>();
  for (const { death } of snakes) if (death) counts.set(death.cause, (counts.get(death.cause) ?? 0) + 1);
  return Object.fromEntries([...counts].sort(([, a], [, b]) => b - a));
}

/** "12 head, 3 self" */
export function describeDeathCounts(deaths: DeathCounts): string {
  return (
    Object.entries(deaths)
      .map(([cause, count]) => `${count.toLocaleString('en')} ${cause}`)
      .join(', ') || '-'
  );
}

/**
 * Each seat's place, from 0: the number of snakes that did better. To last longer is better, and of snakes that
 * reach a step limit the longer is. Those that die in one step share a place.
 */
export function placesOf({ snakes, steps, end }: GameResult): number[] {
  const merits = snakes.map(({ death, length }) => death?.step ?? steps + 1 + (end === 'limit' ? length : 0));
  return merits.map((merit) => merits.filter((other) => other > merit).length);
}
