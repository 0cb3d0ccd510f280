import { parentPort, workerData } from 'node:worker_threads';
import { type Share, sharePlayer } from './games.ts';

const play = await sharePlayer(workerData);

parentPort?.on('message', (share: Share) => parentPort?.postMessage(play(share)));
