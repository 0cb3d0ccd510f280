import { join } from 'node:path';
import { clamp } from '../../../base/clamp.ts';
import { replayName } from '../../../play/words.ts';
import { writeOutput } from '../../files/write.ts';
import { startProgress } from '../../progress.ts';
import type { Batch, BatchResult, Chunk, Played } from './games.ts';

/** How long a chunk of games should take: long beside a message, and short enough to keep progress smooth. */
const CHUNK_MS = 40;
/** How long this thread plays alone to learn the pace, and how much must be left for more to be worth starting. */
const WARM_UP_MS = 300;
const WORTH_THREADS_MS = 1000;

export interface Outcome {
  /** In the order of their seeds, up to any that failed or was not finished. */
  readonly results: readonly BatchResult[];
  readonly failure?: string;
}

/** Hands out games in order, and puts their results back in it. */
export class GameQueue {
  readonly progress = startProgress('Playing');
  readonly #batch: Batch;
  readonly #stop: AbortSignal;
  readonly #started = performance.now();
  readonly #results: BatchResult[];
  #taken = 0;
  #collected = 0;
  #failure: string | undefined;

  constructor(batch: Batch, stop: AbortSignal) {
    this.#stop = stop;
    this.#batch = batch;
    this.#results = new Array(batch.games);
  }

  get remaining(): number {
    return this.#results.length - this.#taken;
  }

  get isLong(): boolean {
    const hasPace = performance.now() - this.#started > WARM_UP_MS;
    return hasPace && this.remaining > 1 && this.remaining * this.#msPerGame > WORTH_THREADS_MS;
  }

  get outcome(): Outcome {
    const gap = this.#results.findIndex((result) => !result);
    return { results: gap < 0 ? this.#results : this.#results.slice(0, gap), failure: this.#failure };
  }

  get #msPerGame(): number {
    return (performance.now() - this.#started) / this.#collected;
  }

  take(): Chunk | undefined {
    if (this.remaining <= 0 || this.#stop.aborted) return undefined;
    const first = this.#taken;
    this.#taken += clamp(Math.floor(CHUNK_MS / this.#msPerGame), 1, this.remaining);
    return { first, end: this.#taken };
  }

  collect({ first, results, replays, failure }: Played): void {
    const { setup, games, recordTo } = this.#batch;
    // Games after a failed one are dropped, because how many were played depends on the threads.
    for (const [offset, result] of results.slice(0, Math.max(0, this.#results.length - first)).entries()) {
      this.#results[first + offset] = result;
      if (recordTo === undefined) continue;
      const file = `${replayName({ ruleset: setup.ruleset, result })}.json`;
      writeOutput(join(recordTo, file), replays[offset]);
    }
    if (failure && first + results.length < this.#results.length) {
      this.#results.length = first + results.length;
      this.#failure = failure;
    }
    this.#collected += results.length;
    this.progress.report(this.#collected / games);
  }
}
