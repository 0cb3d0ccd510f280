import { type Context, createContext, Script } from 'node:vm';
import { InputError } from '../../base/errors.ts';

/** How long one call of `watch` may go on starting moves. */
export const SLICE_MS = 50;

const CALL = new Script('work()');

/** Stops a bot that does not answer. A script's timeout can end even a loop that catches every error. */
export class Watchdog {
  /** Set by whoever is about to think, so that it can be named. */
  currentMove: { readonly name: string; readonly step: number } | undefined;
  readonly #seconds: number;
  #context: Context | undefined;
  #isWatching = false;

  /** With 0 seconds it waits for ever, as someone at a breakpoint needs. */
  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  /** Starting to watch costs far more than a quick move, so many moves can be watched inside one call. */
  watch<T>(work: () => T): T {
    if (this.#isWatching || this.#seconds === 0) return work();
    this.#isWatching = true;
    this.#context ??= createContext();
    this.#context.work = work;
    try {
      return CALL.runInContext(this.#context, { timeout: Math.ceil(1000 * this.#seconds) + SLICE_MS });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ERR_SCRIPT_EXECUTION_TIMEOUT') throw error;
      const { name, step } = this.currentMove ?? { name: 'a bot', step: 1 };
      throw new InputError(
        `${name} hung at step ${step}: no answer in ${this.#seconds} s (see --move-timeout)`,
      );
    } finally {
      this.#isWatching = false;
    }
  }
}
