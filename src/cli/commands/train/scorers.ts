import { makePlan, type Plan } from '../../../learn/train/plan.ts';
import { BATCHES_IN_FLIGHT, localScorer, needsWorkers, type Scorer } from '../../../learn/train/scoring.ts';

/** A worker keeps almost nothing, and small heaps keep a run on many cores within bounds. */
const HEAP = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 64 };

/** Scorers on threads of their own. */
export async function startScorers(
  plan: Plan,
  threads: number,
): Promise<{ scorers: Scorer[]; stop(): void }> {
  if (!needsWorkers(plan)) return { scorers: [localScorer(plan)], stop() {} };
  const { startPool } = await import('../../pool.ts');
  const pool = startPool('train-worker.js', threads, {
    workerData: makePlan(plan),
    resourceLimits: HEAP,
    concurrentTasksPerWorker: BATCHES_IN_FLIGHT,
  });
  const scorer: Scorer = (jobs) => pool.run(jobs);
  return { scorers: pool.threads.map(() => scorer), stop: () => void pool.destroy() };
}
