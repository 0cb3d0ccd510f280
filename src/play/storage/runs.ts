import * as v from 'valibot';
import { CurveSchema, type Point } from '../../learn/train/checkpoint.ts';
import type { StoredDocument } from './storage.ts';

/** More lines than this cannot be told apart on one plot. */
const MAX_RUNS = 5;

/** A training run's scores over time. */
export interface Run {
  readonly name: string;
  readonly curve: readonly Point[];
}

export const RUNS: StoredDocument<{ readonly runs: readonly Run[] }> = {
  noun: 'runs',
  schema: v.object({
    runs: v.array(v.object({ name: v.pipe(v.string(), v.regex(/^[\w-]+$/)), curve: CurveSchema })),
  }),
  initial: { runs: [] },
};

export function withRun(runs: readonly Run[], run: Run): Run[] {
  return [...runs.filter(({ name }) => name !== run.name), run].slice(-MAX_RUNS);
}

/** Run names are made of a method, senses and a number, so none needs quoting. */
export function makeCsv(runs: readonly Run[]): string {
  const rows = runs.flatMap(({ name, curve }) =>
    curve.map(({ seconds, count, score }) => [name, seconds.toFixed(3), count, score].join(',')),
  );
  return `${['run,seconds,count,score', ...rows].join('\n')}\n`;
}
