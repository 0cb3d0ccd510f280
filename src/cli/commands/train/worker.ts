import { parentPort, workerData } from 'node:worker_threads';
import { type Job, jobPlayer } from '../../../learn/train/scoring.ts';

const play = jobPlayer(workerData);

parentPort?.on('message', (job: Job) => parentPort?.postMessage(play(job)));
