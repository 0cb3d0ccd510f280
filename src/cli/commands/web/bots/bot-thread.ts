import type Tinypool from 'tinypool';
import { DEFAULT_MOVE_TIMEOUT } from '../../../bots/bots.ts';
import { warn } from '../../../output.ts';
import { startPool } from '../../../pool.ts';
import type { Answer, Task, WorkerSetup } from './worker.ts';

/** Past the time after which a bot's own watchdog would have stopped it. */
const SPARE_MS = 5000;

/** A thread for bots. It starts when it is first needed, and again if a bot has ended it or left it stuck. */
export class BotThread {
  games = 0;
  readonly #setup: WorkerSetup;
  #pool: Tinypool | undefined;

  constructor(setup: WorkerSetup) {
    this.#setup = setup;
  }

  async run(task: Task): Promise<Answer | undefined> {
    const { sources, flags } = this.#setup;
    const { moveTimeout = DEFAULT_MOVE_TIMEOUT } = flags;
    const tell = (error: Error): undefined =>
      void warn(`${sources.length === 1 ? sources[0].name : 'a bot'} failed: ${error?.message}`);
    this.#pool ??= startPool('room-bot-worker.js', 1, { workerData: this.#setup, useAtomics: false }).on(
      'error',
      tell,
    );
    const pool = this.#pool;
    const timer =
      moveTimeout > 0 ? setTimeout(() => this.#abandon(pool), 1000 * moveTimeout + SPARE_MS) : undefined;
    return pool
      .run(task)
      .catch(tell)
      .finally(() => clearTimeout(timer));
  }

  #abandon(pool: Tinypool): void {
    if (pool !== this.#pool) return;
    this.#pool = undefined;
    pool.destroy().catch(() => {});
  }
}
