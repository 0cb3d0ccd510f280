import { parentPort, workerData } from 'node:worker_threads';
import { importBot } from './load.ts';

// Any mistake shows again, and is named, when the file is loaded for play.
await importBot(workerData).catch(() => {});
parentPort?.postMessage('loaded');
