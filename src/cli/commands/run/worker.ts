import { workerData } from 'node:worker_threads';
import { chunkPlayer } from './games.ts';

export default await chunkPlayer(workerData[1]);
