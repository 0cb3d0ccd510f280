import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../app.ts';

export const LEVEL_TEXTS = readdirSync(join(ROOT, 'levels'))
  .sort()
  .map((file) => readFileSync(join(ROOT, 'levels', file), 'utf8'));

/** The file of a level whose first food lies straight above the head. */
export function easyLevel(changes = {}) {
  return JSON.stringify({
    format: 'serpentry-level',
    version: 1,
    title: 'Straight up',
    rules: { speed: 10 },
    seed: 19,
    goal: 1,
    map: Array(9).fill('.........'),
    ...changes,
  });
}
