import { workerData } from 'node:worker_threads';
import { parsePlan } from '../../../learn/train/plan/plan.ts';
import { createWorker } from '../../../learn/train/worker.ts';

export const { score, start, play, learn } = createWorker(parsePlan(workerData[1]));
