import type { Model } from '../../../learn/network/model.ts';
import type { Point } from '../../../learn/train/checkpoint.ts';
import { makePlan, type Plan, type PlanText, parsePlan } from '../../../learn/train/plan.ts';
import {
  defaultThreads,
  localScorer,
  needsWorkers,
  remoteScorer,
  type Scorer,
} from '../../../learn/train/scoring.ts';
import { type Outcome, Training } from '../../../learn/train/training.ts';

/** A plan starts a run, and leaving it out goes on with the last one. */
export type Order = { readonly plan?: PlanText; readonly seconds: number } | 'stop';

export interface Report {
  readonly count: number;
  readonly seconds: number;
  readonly curve: readonly Point[];
  readonly latest: Model | null;
  /** Only the last report of a run has one. */
  readonly outcome?: Outcome;
}

let training: Training;
let isInterrupted = false;

self.onmessage = async ({ data: order }: MessageEvent<Order>) => {
  isInterrupted = order === 'stop';
  if (order === 'stop') return;
  if (order.plan) {
    const plan = parsePlan(order.plan);
    training = new Training(plan, scorersFor(plan));
  }
  const limit = { seconds: order.seconds };
  await training
    .run({ limit, isInterrupted: () => isInterrupted, onProgress: report })
    .then(report, reportError);
};

function report(outcome?: Outcome): void {
  const { count, seconds, curve, latest } = training;
  self.postMessage({ count, seconds, curve, latest, outcome } satisfies Report);
}

function scorersFor(plan: Plan): Scorer[] {
  if (!needsWorkers(plan)) return [localScorer(plan)];
  return Array.from({ length: defaultThreads(plan, navigator.hardwareConcurrency) }, () => {
    const worker = new Worker(new URL('./score-worker.ts', import.meta.url), { type: 'module' });
    const { scorer, receive } = remoteScorer((job) => worker.postMessage(job));
    worker.postMessage(makePlan(plan));
    worker.onmessage = ({ data }) => receive(data);
    worker.onerror = reportError;
    return scorer;
  });
}
