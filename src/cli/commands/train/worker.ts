import { workerData } from 'node:worker_threads';
import { jobPlayer } from '../../../learn/train/scoring.ts';

export default jobPlayer(workerData[1]);
