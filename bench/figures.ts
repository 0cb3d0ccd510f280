/** One line of the report. */
export interface Figure {
  readonly what: string;
  readonly measured: string;
  readonly target: string;
  readonly met: boolean;
}

export function median(values: readonly number[]): number {
  return [...values].sort((a, b) => a - b)[values.length >> 1];
}

/** Runs work that answers with how much it did, and gives that amount for each second. */
export function rateOf(work: () => number): number {
  const started = performance.now();
  return (1000 * work()) / (performance.now() - started);
}

export function millions(rate: number): string {
  return `${(rate / 1e6).toFixed(1)} M/s`;
}

export function sumOverSeeds(first: number, count: number, measure: (seed: number) => number): number {
  let sum = 0;
  for (let seed = first; seed < first + count; seed++) sum += measure(seed);
  return sum;
}
