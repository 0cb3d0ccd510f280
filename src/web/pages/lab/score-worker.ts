import { expose } from 'comlink';
import type { PlanText } from '../../../learn/train/plan.ts';
import { type Job, jobPlayer } from '../../../learn/train/scoring.ts';

let play: (jobs: readonly Job[]) => number[];

const api = {
  setPlan(plan: PlanText): void {
    play = jobPlayer(plan);
  },
  score: (jobs: readonly Job[]): number[] => play(jobs),
};

export type ScoreWorker = typeof api;

expose(api);
