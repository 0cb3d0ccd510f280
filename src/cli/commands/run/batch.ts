import { once } from 'node:events';
import { InputError } from '../../../base/errors.ts';
import { makeFolder } from '../../files/write.ts';
import { type Batch, chunkPlayer } from './games.ts';
import { GameQueue, type Outcome } from './queue.ts';

/** Plays a batch until it is done or stopped. The outcome is the same on any number of threads. */
export async function playBatch(batch: Batch, threads: number, stop: AbortSignal): Promise<Outcome> {
  const play = await chunkPlayer(batch, stop);
  if (batch.recordTo !== undefined) makeFolder(batch.recordTo);
  const queue = new GameQueue(batch, stop);
  try {
    for (let chunk = queue.take(); chunk; chunk = queue.take()) {
      queue.collect(await play(chunk));
      if (threads > 1 && queue.isLong) await playOnThreads(batch, queue, threads, stop);
    }
  } finally {
    queue.progress.stop();
  }
  return queue.outcome;
}

async function playOnThreads(
  batch: Batch,
  queue: GameQueue,
  threads: number,
  stop: AbortSignal,
): Promise<void> {
  const { startPool } = await import('../../pool.ts');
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
