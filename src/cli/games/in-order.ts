import type { BatchResult, Played } from './chunks.ts';
import type { Collector } from './queue.ts';

/** Puts results back in the order of their games, so that nothing depends on the threads. */
export class InOrder implements Collector {
  end: number;
  /** Up to the first game that is not finished. */
  readonly results: BatchResult[] = [];
  /** Why the game after the last could not be finished. No later one is then wanted. */
  failure: string | undefined;
  readonly #early = new Map<number, Played>();
  readonly #onResult: (result: BatchResult, replay: string) => void;

  /** `onResult` hears each in turn, and may lower `end`. */
  constructor(end: number, onResult: (result: BatchResult, replay: string) => void) {
    this.end = end;
    this.#onResult = onResult;
  }

  collect(played: Played): void {
    this.#early.set(played.first, played);
    for (let next = this.#takeNext(); next; next = this.#takeNext()) {
      for (const [offset, result] of next.results.entries()) {
        if (this.results.length === this.end) return;
        this.results.push(result);
        this.#onResult(result, next.replays[offset]);
      }
      if (next.failure && this.results.length < this.end) {
        this.failure = next.failure;
        this.end = this.results.length;
      }
    }
  }

  #takeNext(): Played | undefined {
    const next = this.#early.get(this.results.length);
    this.#early.delete(this.results.length);
    return next;
  }
}
