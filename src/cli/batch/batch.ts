import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../engine/errors.ts';
import { makeFolder } from '../files.ts';
import { shipped } from '../package.ts';
import { Dealer, type Outcome } from './dealer.ts';
import { type Batch, sharePlayer } from './games.ts';

/** Plays a batch, with progress on standard error. The outcome is the same on any number of threads. */
export async function playBatch(batch: Batch, threads: number): Promise<Outcome> {
  const play = await sharePlayer(batch);
  if (batch.recordTo !== undefined) makeFolder(batch.recordTo);
  const dealer = new Dealer(batch);
  try {
    for (let share = dealer.deal(); share; share = dealer.deal()) {
      dealer.collect(play(share));
      if (threads > 1 && dealer.isLong) await playOnThreads(batch, dealer, threads);
    }
  } finally {
    dealer.progress.stop();
  }
  return dealer.outcome;
}

async function playOnThreads(batch: Batch, dealer: Dealer, threads: number): Promise<void> {
  const workers = Array.from(
    { length: Math.min(threads, dealer.undealt) },
    () => new Worker(shipped('dist', 'lib', 'run-worker.js'), { workerData: batch }),
  );
  async function keepBusy(worker: Worker): Promise<void> {
    const answers = on(worker, 'message', { close: ['exit'] });
    for (let share = dealer.deal(); share; share = dealer.deal()) {
      worker.postMessage(share);
      const { done, value } = await answers.next();
      if (done) throw new InputError('a bot exited in the middle of a game');
      dealer.collect(value[0]);
    }
  }
  try {
    await Promise.all(workers.map(keepBusy));
  } finally {
    for (const worker of workers) void worker.terminate();
  }
}
