import { workerData } from 'node:worker_threads';
import { chunkPlayer } from './chunks.ts';

export default await chunkPlayer(workerData[1]);
