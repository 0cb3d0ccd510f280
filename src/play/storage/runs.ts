import * as v from 'valibot';
import { type Model, makeModel } from '../../learn/network/model.ts';
import { CurveSchema, type Point } from '../../learn/train/checkpoint.ts';
import type { Collection, Entry } from './collection.ts';
import { freeName } from './names.ts';
import type { Storage, StoredDocument } from './storage.ts';
import { TaskQueue } from './task-queue.ts';

/** A training run's scores over time. */
export interface Run {
  readonly name: string;
  readonly curve: readonly Point[];
}

/** Oldest first. */
interface Runs {
  readonly runs: readonly Run[];
}

export const RUNS: StoredDocument<Runs> = {
  noun: 'runs',
  schema: v.object({
    runs: v.array(v.object({ name: v.pipe(v.string(), v.regex(/^[\w-]+$/)), curve: CurveSchema })),
  }),
  initial: { runs: [] },
};

const isSameCurve = (a: Run, b: Run): boolean => JSON.stringify(a.curve) === JSON.stringify(b.curve);

function withFreeName(runs: readonly Run[], { name, curve }: Run): Run {
  return { name: freeName(name, (wanted) => runs.some((run) => run.name === wanted)), curve };
}

/** Adds a run, numbered if its name is taken. It replaces only `previous`, which is itself at an earlier time. */
function withRun(runs: readonly Run[], run: Run, previous: Run | undefined): Run[] {
  const others = runs.filter((other) => !(other.name === previous?.name && isSameCurve(other, previous)));
  return [...others, withFreeName(others, run)];
}

/** A backup's curves go before a person's own, which so stay the latest. One that is here already is not added. */
export function mergeRuns(own: Runs, restored: Runs): Runs {
  const added: Run[] = [];
  for (const run of restored.runs) {
    if (!own.runs.some((other) => other.name.startsWith(run.name) && isSameCurve(other, run)))
      added.push(withFreeName([...own.runs, ...added], run));
  }
  return { runs: [...added, ...own.runs] };
}

/** What became of a run's best network and its curve. */
export interface SavedRun {
  readonly model: Entry<Model>;
  readonly run: Run;
}

/** Stores one run as it goes on. Each save replaces that run's last, and nothing else. */
export class RunSaver {
  readonly #storage: Storage;
  readonly #models: Collection<Model>;
  readonly #name: string;
  readonly #queue = new TaskQueue();
  #saved: SavedRun | undefined;

  constructor(storage: Storage, models: Collection<Model>, name: string) {
    this.#storage = storage;
    this.#models = models;
    this.#name = name;
  }

  save(best: Model, curve: readonly Point[]): Promise<SavedRun> {
    return this.#queue.add(async () => {
      const last = this.#saved;
      const model = await this.#models.saveOrHold(
        last?.model.name ?? this.#name,
        makeModel(best),
        last?.model,
      );
      let run: Run = { name: model.name, curve };
      await this.#storage.update(RUNS, ({ runs }) => {
        const changed = withRun(runs, { name: model.name, curve }, last?.run);
        run = changed[changed.length - 1];
        return { runs: changed };
      });
      this.#saved = { model, run };
      return this.#saved;
    });
  }
}

/** Run names are made of a method, senses and a number, so none needs quoting. */
export function makeCsv(runs: readonly Run[]): string {
  const rows = runs.flatMap(({ name, curve }) =>
    curve.map(({ seconds, count, score }) => [name, seconds.toFixed(3), count, score].join(',')),
  );
  return `${['run,seconds,count,score', ...rows].join('\n')}\n`;
}
