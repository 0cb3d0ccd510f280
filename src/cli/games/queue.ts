import { clamp } from '../../base/clamp.ts';
import type { Chunk, Played } from './chunks.ts';

/** How long a chunk of games should take: long beside a message, and short enough to keep progress smooth. */
const CHUNK_MS = 40;
/** How long this thread plays alone to learn the pace, and how much must be left for more to be worth starting. */
const WARM_UP_MS = 300;
const WORTH_THREADS_MS = 1000;

/** Whoever wants games played. Their results come back in any order. */
export interface Collector {
  /** The game after the last that is wanted. It may fall as results come in. */
  readonly end: number;
  /** With this, games go out one at a time, and only those that it asks for. */
  wants?(index: number): boolean;
  collect(played: Played): void;
}

/** Hands out games in order, in chunks that suit their pace. */
export class GameQueue {
  readonly #collector: Collector;
  readonly #stop: AbortSignal;
  readonly #started = performance.now();
  #next = 0;
  #collected = 0;

  constructor(collector: Collector, stop: AbortSignal) {
    this.#collector = collector;
    this.#stop = stop;
  }

  get remaining(): number {
    return this.#collector.end - this.#next;
  }

  get isLong(): boolean {
    const hasPace = performance.now() - this.#started > WARM_UP_MS;
    return hasPace && this.remaining > 1 && this.remaining * this.#msPerGame > WORTH_THREADS_MS;
  }

  get #msPerGame(): number {
    return (performance.now() - this.#started) / this.#collected;
  }

  take(): Chunk | undefined {
    const collector = this.#collector;
    while (this.remaining > 0 && collector.wants?.(this.#next) === false) this.#next++;
    if (this.remaining <= 0 || this.#stop.aborted) return undefined;
    const first = this.#next;
    this.#next += collector.wants ? 1 : clamp(Math.floor(CHUNK_MS / this.#msPerGame), 1, this.remaining);
    return { first, end: this.#next };
  }

  collect(played: Played): void {
    this.#collected += played.results.length;
    this.#collector.collect(played);
  }
}
