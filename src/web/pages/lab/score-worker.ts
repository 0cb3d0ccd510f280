import type { PlanText } from '../../../learn/train/plan.ts';
import { type Job, jobPlayer } from '../../../learn/train/scoring.ts';

// The first message is the plan, and every later one a job.
self.onmessage = ({ data: plan }: MessageEvent<PlanText>) => {
  const play = jobPlayer(plan);
  self.onmessage = ({ data: job }: MessageEvent<Job>) => self.postMessage(play(job));
};
