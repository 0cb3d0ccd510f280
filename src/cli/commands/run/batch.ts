import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../../base/errors.ts';
import { makeFolder } from '../../files/files.ts';
import { shipped } from '../../package.ts';
import { type Batch, chunkPlayer } from './games.ts';
import { GameQueue, type Outcome } from './queue.ts';

/** Plays a batch, with progress on standard error. The outcome is the same on any number of threads. */
export async function playBatch(batch: Batch, threads: number): Promise<Outcome> {
  const play = await chunkPlayer(batch);
  if (batch.recordTo !== undefined) makeFolder(batch.recordTo);
  const queue = new GameQueue(batch);
  try {
    for (let chunk = queue.take(); chunk; chunk = queue.take()) {
      queue.collect(play(chunk));
      if (threads > 1 && queue.isLong) await playOnThreads(batch, queue, threads);
    }
  } finally {
    queue.progress.stop();
  }
  return queue.outcome;
}

async function playOnThreads(batch: Batch, queue: GameQueue, threads: number): Promise<void> {
  const workers = Array.from(
    { length: Math.min(threads, queue.remaining) },
    () => new Worker(shipped('dist', 'lib', 'run-worker.js'), { workerData: batch }),
  );
  async function keepBusy(worker: Worker): Promise<void> {
    const answers = on(worker, 'message', { close: ['exit'] });
    for (let chunk = queue.take(); chunk; chunk = queue.take()) {
      worker.postMessage(chunk);
      const { done, value } = await answers.next();
      if (done) throw new InputError('a bot exited in the middle of a game');
      queue.collect(value[0]);
    }
  }
  try {
    await Promise.all(workers.map(keepBusy));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
