import { accessSync, constants, existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { failure } from './failure.ts';
import { isSameFile, targetOf } from './identity.ts';
import { keepOldCopies } from './old-copies.ts';
import { PartialFile } from './partial-file.ts';
import { isInput } from './read.ts';

export type Output = readonly [path: string, content: string | Uint8Array];

/** Writes all of a file or none of it. */
export function writeOutput(...output: Output): void {
  writeOutputs([output]);
}

interface WriteOptions {
  /** With it, what was there is kept beside the new file, and it hears where. */
  readonly keepOld?: (message: string) => void;
  /** For keeping that some other way. It is called only once the new files are whole. */
  readonly beforeReplacing?: () => void;
}

/** Replaces no file until all are written whole. */
export function writeOutputs(
  outputs: readonly Output[],
  { keepOld, beforeReplacing }: WriteOptions = {},
): void {
  const paths = outputs.map(([path]) => path);
  checkWritable(...paths);
  const partials: PartialFile[] = [];
  try {
    for (const [index, [path, content]] of outputs.entries()) {
      writing(path, () => {
        partials.push(new PartialFile(path));
        writeFileSync(partials[index].path, content, partials[index].options);
      });
    }
    if (keepOld && outputs.some(wouldChange))
      writing(paths[0], () => keepOldCopies(paths.filter(existsSync), keepOld));
    if (beforeReplacing && outputs.some(wouldChange)) beforeReplacing();
    for (const [index, partial] of partials.entries()) writing(paths[index], () => partial.commit());
  } finally {
    for (const partial of partials) partial.close();
  }
}

/** As `writeOutput`, for a file too large to hold. `written` hears the bytes so far. */
export async function writeOutputInPieces(
  path: string,
  pieces: Iterable<Uint8Array>,
  written: (bytes: number) => void,
): Promise<void> {
  function* counted(): Generator<Uint8Array> {
    let bytes = 0;
    for (const piece of pieces) {
      yield piece;
      bytes += piece.length;
      written(bytes);
    }
  }
  checkWritable(path);
  const partial = new PartialFile(path);
  try {
    // Made at once, or it could appear just after a signal had cleaned up.
    writeFileSync(partial.path, '', partial.options);
    await writeFile(partial.path, counted(), { ...partial.options, flag: 'r+' });
    partial.commit();
  } catch (error) {
    throw failure('write', path, error);
  } finally {
    partial.close();
  }
}

/**
 * Refuses files that cannot be written, that the command has read, or that are one and the same. Every write does
 * this; a command also does it for all its outputs, after reading and before the work that they are to hold.
 */
export function checkWritable(...paths: string[]): void {
  for (const [index, path] of paths.entries()) {
    writing(path, () => {
      const stats = statSync(path, { throwIfNoEntry: false });
      // An atomic write replaces what is there, which must never happen to a device or a pipe.
      if (path === '' || /[/\\]$/.test(path) || (stats && !stats.isFile())) {
        throw new Error(stats?.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
      }
      if (stats && isInput(path)) throw new Error('it is the file being read');
      const twin = paths.slice(0, index).find((other) => isSameFile(other, path));
      if (twin) throw new Error(`it is also written as ${twin}, and outputs each need a file of their own`);
      accessSync(dirname(targetOf(path)), constants.W_OK);
    });
  }
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw failure('make the folder', path, error);
  }
}

function wouldChange([path, content]: Output): boolean {
  return writing(path, () => existsSync(path) && !readFileSync(path).equals(Buffer.from(content)));
}

function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw failure('write', path, error);
  }
}
