// How a bot behaved, as opposed to how it played: its faults and its latency.
import { count } from '../../play/words.ts';
import { addFaults, type Faults } from '../bots/faults.ts';

/** In whole milliseconds, as the API counts them. */
export interface Latency {
  readonly moves: number;
  readonly mean: number;
  readonly max: number;
}

export interface Conduct {
  /** Those of all its games together, and the seed of the first. */
  readonly faults?: Faults & { readonly games: number; readonly seed: number };
  readonly latency?: Latency;
}

export function latencyOf(latencies: readonly number[]): Latency {
  return latencies
    .map((ms) => ({ moves: 1, mean: ms, max: ms }))
    .reduce(addLatency, { moves: 0, mean: 0, max: 0 });
}

function addLatency(a: Latency, b: Latency): Latency {
  const moves = a.moves + b.moves;
  return { moves, mean: (a.mean * a.moves + b.mean * b.moves) / (moves || 1), max: Math.max(a.max, b.max) };
}

/** Sums up one bot's games. */
export function conductOf(
  games: readonly {
    readonly seed: number;
    readonly snake: { readonly faults?: Faults; readonly latency?: Latency };
  }[],
): Conduct {
  const faulty = games.flatMap(({ seed, snake }) => (snake.faults ? { seed, faults: snake.faults } : []));
  const latencies = games.flatMap(({ snake }) => snake.latency ?? []);
  return {
    faults: faulty[0] && {
      ...faulty.map(({ faults }) => faults).reduce(addFaults),
      games: faulty.length,
      seed: faulty[0].seed,
    },
    latency: latencies[0] && latencies.reduce(addLatency),
  };
}

/** "1.2 ms, at most 14" */
export function describeLatency({ mean, max }: Latency): string {
  return `${mean.toFixed(1)} ms, at most ${max}`;
}

/** Lines that explain a bot's faults, if it had any. */
export function describeFaults(bot: string, { faults, latency }: Conduct): string[] {
  if (!faults) return [];
  const kinds = Object.entries(faults.kinds ?? {});
  const instead = latency ? 'its last move was repeated' : 'went straight on';
  return [
    `${bot} failed, and ${instead}, in ${count(faults.count, 'step')} of ${count(faults.games, 'game')}.`,
    `First at step ${faults.step} of seed ${faults.seed}: ${faults.error}`,
    ...kinds.map(([error, times]) => `  ${count(times, 'time')}: ${error}`),
  ];
}
