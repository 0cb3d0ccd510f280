import { Worker } from 'node:worker_threads';
import { makePlan, type Plan } from '../../../learn/train/plan.ts';
import { localScorer, needsWorkers, remoteScorer, type Scorer } from '../../../learn/train/scoring.ts';
import { shipped } from '../../package.ts';

/** A worker keeps almost nothing, and small heaps keep a run on many cores within bounds. */
const HEAP = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 64 };

/** Scorers on threads of their own. */
export function startScorers(plan: Plan, threads: number): { scorers: Scorer[]; stop(): void } {
  if (!needsWorkers(plan)) return { scorers: [localScorer(plan)], stop() {} };
  const options = { workerData: makePlan(plan), resourceLimits: HEAP };
  const workers = Array.from(
    { length: threads },
    () => new Worker(shipped('dist', 'lib', 'train-worker.js'), options),
  );
  return {
    scorers: workers.map((worker) => {
      const { scorer, receive } = remoteScorer((job) => worker.postMessage(job));
      worker.on('message', receive);
      return scorer;
    }),
    stop() {
      for (const worker of workers) void worker.terminate();
    },
  };
}
