import { Worker } from 'node:worker_threads';
import { InputError } from '../../base/errors.ts';
import { shipped } from '../package.ts';

/** On top of the timeout, for the thread to start. */
const START_MS = 2000;

/** Loads a bot's file on a thread that can be stopped, which is the only way to outlive one that never loads. */
export async function tryLoading(path: string, timeout: number): Promise<void> {
  const options = { workerData: path, stdout: true, stderr: true };
  const worker = new Worker(shipped('dist', 'lib', 'bot-trial.js'), options);
  const problem = await new Promise<string | undefined>((resolve) => {
    setTimeout(resolve, START_MS + 1000 * timeout, `hung: it did not load in ${timeout} s`).unref();
    worker.on('message', () => resolve(undefined));
    worker.on('error', (error) => resolve(`failed to load: ${error}`));
    worker.on('exit', () => resolve('failed to load: it exits, or waits for something that never comes'));
  });
  void worker.terminate();
  if (problem) throw new InputError(`${path} ${problem}`);
}
