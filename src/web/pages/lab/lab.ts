// The Lab's state. It lives outside the page, so that training goes on while another page is open.

import { signal } from '@preact/signals';
import { proxy, type Remote, wrap } from 'comlink';
import type { Model } from '../../../learn/network/model.ts';
import { makePlan, type Plan } from '../../../learn/train/plan.ts';
import { freeName } from '../../../play/storage/names.ts';
import { RUNS, type Run, RunSaver, type SavedRun } from '../../../play/storage/runs.ts';
import { models, ownModels, SHIPPED } from '../../services/models.ts';
import { storage, stored } from '../../services/storage.ts';
import { warn, warnOf } from '../../services/toasts.ts';
import type { Report, TrainWorker } from './train-worker.ts';

export interface LiveRun extends Run, Omit<Report, 'latest' | 'best'> {
  readonly plan: Plan;
  readonly saver: RunSaver;
  readonly saved?: SavedRun;
  readonly phase: 'training' | 'stopping' | 'done';
  /** When its time will be up, in its own seconds. */
  readonly endsAt: number;
}

export const live = signal<LiveRun | null>(null);
export const earlierRuns = stored<readonly Run[]>(/^runs$/, [], async () => (await storage.load(RUNS)).runs);

/** The network that plays beside the plot. */
export const shown = signal<{ readonly name: string; readonly model: Model }>(SHIPPED[0]);

let worker: Worker | undefined;
let trainer: Remote<TrainWorker> | undefined;

addEventListener('beforeunload', (event) => {
  if (live.value && live.value.phase !== 'done') event.preventDefault();
});

export async function loadRuns(): Promise<void> {
  await earlierRuns.refresh();
}

export async function clearRuns(): Promise<void> {
  await storage.update(RUNS, () => RUNS.initial);
}

export async function startRun(plan: Plan, seconds: number): Promise<void> {
  const taken = [...models.value, ...earlierRuns.value].map(({ name }) => name);
  const name = freeName(`${plan.method}-${plan.senses}`, (other) => taken.includes(other));
  const saver = new RunSaver(storage, ownModels, name);
  worker?.terminate();
  worker = new Worker(new URL('./train-worker.ts', import.meta.url), { type: 'module' });
  worker.onerror = fail;
  trainer = wrap<TrainWorker>(worker);
  live.value = { name, plan, saver, phase: 'training', count: 0, seconds: 0, curve: [], endsAt: seconds };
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
  live.value = { ...run, phase: 'training', outcome: undefined, endsAt: run.seconds + seconds };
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
  live.value = { ...run, ...report };
  if (latest && curve.at(-1)?.count !== run.curve.at(-1)?.count)
    shown.value = { name: run.name, model: latest };
  if (!best) return;

  const saved = await run.saver
    .save(best, curve)
    .catch((error) => warnOf(error, 'The network is not kept: '));
  if (outcome) await models.refresh();
  const now = live.value;
  if (now?.saver !== run.saver) return;
  const name = saved?.model.name ?? now.name;
  if (outcome) shown.value = { name, model: best };
  live.value = { ...now, name, saved: saved ?? undefined, phase: outcome ? 'done' : now.phase };
}
