// A thread in a bot's process, since a bot in an endless loop notices neither its memory nor that its parent is gone.
// It imports nothing of ours, because every bot's start would pay for loading that twice.
import { writeSync } from 'node:fs';
import { workerData } from 'node:worker_threads';

export interface Watch {
  readonly parent: number;
  readonly mostBytes: number;
  /** For standard error, when the process has taken more. */
  readonly lastWords: string;
}

const WATCH_MS = 50;

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

const { parent, mostBytes, lastWords }: Watch = workerData;

setInterval(() => {
  const isTooLarge = process.memoryUsage.rss() > mostBytes;
  if (isTooLarge) writeSync(2, `${lastWords}\n`);
  if (isTooLarge || !isAlive(parent)) process.kill(process.pid, 'SIGKILL');
}, WATCH_MS);
