import { parentPort, workerData } from 'node:worker_threads';
import { type Chunk, chunkPlayer } from './games.ts';

const play = await chunkPlayer(workerData);

parentPort?.on('message', (chunk: Chunk) => parentPort?.postMessage(play(chunk)));
