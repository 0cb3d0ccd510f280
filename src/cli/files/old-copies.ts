import { constants, copyFileSync, lstatSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { freeName } from '../../play/storage/names.ts';
import { failure } from './failure.ts';

/**
 * Copies files to names that nothing has: `a.txt` to `a.old.txt`, then `a.old-2.txt`. All get the same number, before
 * their first dot, so that an old model still finds its checkpoint.
 */
export function keepOldCopies(paths: readonly string[], tell: (message: string) => void): void {
  const marked = (path: string, mark: string): string =>
    join(dirname(path), basename(path).replace(/^.[^.]*/, `$&.${mark}`));
  const isTaken = (mark: string): boolean =>
    paths.some((path) => lstatSync(marked(path, mark), { throwIfNoEntry: false }));
  const mark = freeName('old', isTaken);
  for (const path of paths) {
    try {
      copyFileSync(path, marked(path, mark), constants.COPYFILE_EXCL);
    } catch (error) {
      throw failure('keep the old', path, error);
    }
    tell(`kept the old ${path} as ${marked(path, mark)}`);
  }
}
