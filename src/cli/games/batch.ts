import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { InputError } from '../../base/errors.ts';
import type { BotFlags } from '../bots/bots.ts';
import type { GameFlags } from '../flags/flags.ts';
import { onStopSignal, statusAfter } from '../signals.ts';
import { type Batch, chunkPlayer } from './chunks.ts';
import { type Collector, GameQueue } from './queue.ts';

export interface BatchFlags extends GameFlags {
  readonly threads?: number;
  readonly json?: true;
}

export function batchOf(flags: BotFlags, games: Omit<Batch, keyof BotFlags>): Batch {
  return { ...games, int8: flags.int8, moveTimeout: flags.moveTimeout, timeout: flags.timeout };
}

/**
 * Plays the games that a collector wants, until they are done or a signal comes, and tells whether one did. The
 * signal then sets the exit status. The games are the same on any number of threads.
 */
export async function playBatch(
  batch: Batch,
  collector: Collector,
  threads = availableParallelism(),
): Promise<boolean> {
  const stop = new AbortController();
  // A bot that is given for ever to answer could keep a listener from being heard, and the run from being stopped.
  const canHang = batch.moveTimeout === 0 && batch.bots.some((bot) => bot?.kind === 'module');
  const stopListening = canHang ? undefined : onStopSignal((signal) => stop.abort(signal));
  try {
    const play = await chunkPlayer(batch, stop.signal);
    const queue = new GameQueue(collector, stop.signal);
    for (let chunk = queue.take(); chunk; chunk = queue.take()) {
      queue.collect(await play(chunk));
      if (threads > 1 && queue.isLong) await playOnThreads(batch, queue, threads, stop.signal);
    }
  } finally {
    // npm hands on a Ctrl-C that the terminal has already sent, and that must not cut the results short.
    if (stopListening) setTimeout(stopListening, stop.signal.aborted ? 1000 : 0).unref();
  }
  if (stop.signal.aborted) process.exitCode = statusAfter(stop.signal.reason);
  return stop.signal.aborted;
}

async function playOnThreads(
  batch: Batch,
  queue: GameQueue,
  threads: number,
  stop: AbortSignal,
): Promise<void> {
  const { startPool } = await import('../pool.ts');
  if (stop.aborted) return;
  // A thread that waits on Atomics would not run a bot's timers between games.
  const options = { workerData: batch, useAtomics: false };
  const pool = startPool('run-worker.js', Math.min(threads, queue.remaining), options);
  async function keepBusy(): Promise<void> {
    for (let chunk = queue.take(); chunk; chunk = queue.take()) queue.collect(await pool.run(chunk));
  }
  // The pool itself would wait for ever on a thread that has exited.
  async function failOnExit(): Promise<never> {
    await new Promise((resolve) => {
      for (const thread of pool.threads) thread.once('exit', resolve);
    });
    throw new InputError('a bot exited in the middle of a game');
  }
  try {
    await Promise.race([Promise.all(pool.threads.map(keepBusy)), failOnExit(), once(stop, 'abort')]);
  } finally {
    void pool.destroy();
  }
}
