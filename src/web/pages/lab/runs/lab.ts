// The Lab's state. It lives outside the page, so that training goes on while another page is open.

import { computed, signal } from '@preact/signals';
import { proxy, type Remote, wrap } from 'comlink';
import type { Model } from '../../../../learn/network/model.ts';
import { makePlan, type Plan, type PlanText } from '../../../../learn/train/plan/plan.ts';
import { RUNS, type Run, RunSaver, type SavedRun } from '../../../../play/storage/documents/runs.ts';
import { freeName } from '../../../../play/storage/names.ts';
import { storage, stored } from '../../../services/storage.ts';
import { models, ownModels, SHIPPED } from '../../../services/stored/models.ts';
import { warn, warnOf } from '../../../services/toasts.ts';
import type { GameName } from './games.ts';
import type { Report, TrainWorker } from './train-worker.ts';

export interface LiveRun extends Run, Omit<Report, 'latest' | 'best'> {
  readonly plan: PlanText;
  /** The same, read. */
  readonly parsed: Plan;
  readonly saver: RunSaver;
  readonly saved?: SavedRun;
  readonly phase: 'training' | 'stopping' | 'done';
  /** When its time will be up, in its own seconds. */
  readonly endsAt: number;
}

export const live = signal<LiveRun | null>(null);
export const earlierRuns = stored<readonly Run[]>(/^runs$/, [], async () => (await storage.load(RUNS)).runs);

export const isTraining = computed(() => live.value !== null && live.value.phase !== 'done');

/** The live run and the stored ones, newest first. */
export const allRuns = computed((): readonly Run[] => {
  const run = live.value;
  const earlier = earlierRuns.value.filter(({ name }) => name !== (run?.saved?.run ?? run)?.name);
  return [...(run ? [run] : []), ...earlier.toReversed()];
});

/** What is shown beside the board. */
export const panel = signal<'scores' | 'senses'>('scores');

/** The network that plays on the board. */
export const shown = signal<{ readonly name: string; readonly model: Model }>(SHIPPED[0]);

/** What it plays there. */
export const shownGame = signal<GameName>('32x24');

let worker: Worker | undefined;
let trainer: Remote<TrainWorker> | undefined;

addEventListener('beforeunload', (event) => {
  if (isTraining.value) event.preventDefault();
});

export async function clearRuns(): Promise<void> {
  await storage.update(RUNS, () => RUNS.initial);
}

export function startRun(plan: Plan, seconds: number): void {
  // A second click can land before the button has changed.
  if (isTraining.value) return;
  panel.value = 'scores';
  const taken = [...models.value, ...earlierRuns.value].map(({ name }) => name);
  const name = freeName(`${plan.method}-${plan.senses}`, (other) => taken.includes(other));
  const saver = new RunSaver(storage, ownModels, name);
  worker?.terminate();
  worker = new Worker(new URL('./train-worker.ts', import.meta.url), { type: 'module' });
  worker.onerror = fail;
  trainer = wrap<TrainWorker>(worker);
  live.value = {
    name,
    plan: makePlan(plan),
    parsed: plan,
    saver,
    phase: 'training',
    count: 0,
    seconds: 0,
    curve: [],
    endsAt: seconds,
  };
  trainer
    .start(
      makePlan(plan),
      seconds,
      proxy((report) => void receive(report)),
    )
    .catch(fail);
}

/** Trains the last run further, from exactly where it was. */
export function extendRun(run: LiveRun, seconds: number): void {
  if (isTraining.value) return;
  panel.value = 'scores';
  live.value = {
    ...run,
    phase: 'training',
    outcome: undefined,
    finalScore: undefined,
    endsAt: run.seconds + seconds,
  };
  trainer?.train(seconds).catch(fail);
}

export function stopRun(run: LiveRun): void {
  live.value = { ...run, phase: 'stopping' };
  void trainer?.stop();
}

function fail({ message }: { message?: string }): void {
  const cause = message ? ` (${message})` : '';
  warn(`Training could not run in this browser${cause}. It needs workers and WebAssembly SIMD.`);
  worker?.terminate();
  live.value = null;
}

async function receive({ latest, best, ...report }: Report): Promise<void> {
  const run = live.value;
  if (!run) return;
  const { outcome, curve } = report;
  const finalScore = outcome?.meanScore;
  live.value = { ...run, ...report, finalScore };
  if (latest) shown.value = { name: run.name, model: latest };
  if (!best) return;

  const saved = await run.saver
    .save(best, { curve, plan: run.plan, finalScore })
    .catch((error) => warnOf(error, 'The network is not kept: '));
  if (outcome) await models.refresh();
  const now = live.value;
  if (now?.saver !== run.saver) return;
  const name = saved?.model.name ?? now.name;
  if (outcome) shown.value = { name, model: best };
  live.value = { ...now, name, saved: saved ?? undefined, phase: outcome ? 'done' : now.phase };
}
