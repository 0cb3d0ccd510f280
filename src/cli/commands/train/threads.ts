import { makePlan, type Plan } from '../../../learn/train/plan/plan.ts';
import { BATCHES_IN_FLIGHT, needsThreads } from '../../../learn/train/scoring.ts';
import { createWorker, type TrainingWorker } from '../../../learn/train/worker.ts';

/** A worker keeps almost nothing on its heap, and small heaps keep a run on many cores within bounds. */
const HEAP = { maxYoungGenerationSizeMb: 4, maxOldGenerationSizeMb: 64 };

/** A run's workers, on threads of their own where that pays. */
export async function startWorkers(
  plan: Plan,
  threads: number,
): Promise<{ workers: TrainingWorker[]; stop(): void }> {
  if (!needsThreads(plan, threads)) return { workers: [createWorker(plan)], stop() {} };
  const { startPool } = await import('../../pool.ts');
  const options = {
    workerData: makePlan(plan),
    resourceLimits: HEAP,
    concurrentTasksPerWorker: BATCHES_IN_FLIGHT,
  };
  // A pool each, because a worker keeps its own games from one call to the next.
  const pools = Array.from({ length: threads }, () => startPool('train-worker.js', 1, options));
  return {
    workers: pools.map((pool) => ({
      score: (jobs) => pool.run(jobs, { name: 'score' }),
      start: (shards) => pool.run(shards, { name: 'start' }),
      play: (order) => pool.run(order, { name: 'play' }),
      learn: (order) => pool.run(order, { name: 'learn' }),
    })),
    stop() {
      for (const pool of pools) void pool.destroy();
    },
  };
}
