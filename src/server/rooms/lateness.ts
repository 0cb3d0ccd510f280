import { createHistogram } from 'node:perf_hooks';

const WINDOW_MS = 10_000;

export interface Lateness {
  readonly steps: number;
  readonly median: number;
  readonly p99: number;
  readonly most: number;
}

/** How many milliseconds late steps were played, over the last ten whole seconds. */
export class LatenessMeter {
  latest: Lateness = { steps: 0, median: 0, p99: 0, most: 0 };
  readonly #microseconds = createHistogram();

  constructor() {
    setInterval(() => this.#turnOver(), WINDOW_MS).unref();
  }

  record(lateMs: number): void {
    this.#microseconds.record(Math.max(1, Math.round(1000 * lateMs)));
  }

  #turnOver(): void {
    const histogram = this.#microseconds;
    const at = (percent: number): number => Math.round(histogram.percentile(percent) / 100) / 10;
    this.latest = { steps: histogram.count, median: at(50), p99: at(99), most: at(100) };
    histogram.reset();
  }
}
