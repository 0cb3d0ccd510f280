import {
  accessSync,
  chmodSync,
  constants,
  createReadStream,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  type WriteFileOptions,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { checkFileSize, MAX_FILE_MEGABYTES } from '../../base/document.ts';
import { InputError, within } from '../../base/errors.ts';
import { explain } from '../output.ts';

function failure(verb: string, path: string, error: unknown): InputError {
  return error instanceof InputError ? error : new InputError(`cannot ${verb} ${path}: ${explain(error)}`);
}

/** Reads and parses a person's file. Every mistake names it. */
export async function readInput<T>(
  path: string,
  parse: (text: string) => T,
  megabytes = MAX_FILE_MEGABYTES,
): Promise<T> {
  let bytes: Buffer;
  try {
    const stats = statSync(path);
    if (stats.isDirectory()) throw new InputError(`${path} is a folder, not a file`);
    within(path, () => checkFileSize(stats.size, megabytes));
    // A pipe has no size to check beforehand, so reading stops one byte past the limit.
    bytes = await buffer(createReadStream(path, { end: megabytes * 2 ** 20 }));
  } catch (error) {
    throw failure('read', path, error);
  }
  return within(path, () => {
    checkFileSize(bytes.length, megabytes);
    return parse(new TextDecoder().decode(bytes));
  });
}

/** A file is written under another name, which takes its place, with its permissions, only once it is whole. */
function replacementFor(path: string): { partial: string; options: WriteFileOptions; commit(): void } {
  checkWritable(path);
  const old = statSync(path, { throwIfNoEntry: false });
  const target = old ? realpathSync(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  function commit(): void {
    // The mode given on opening keeps a private file private, but the umask has taken bits from it.
    if (old) chmodSync(partial, old.mode);
    renameSync(partial, target);
  }
  return { partial, options: { mode: old?.mode, flush: true }, commit };
}

/**
 * Writes all of a file or none of it. The write-file-atomic package will not do: when the disk fills part way
 * through, it replaces the file with the part that fitted.
 */
export function writeOutput(path: string, content: string | Uint8Array): void {
  const { partial, options, commit } = replacementFor(path);
  try {
    writeFileSync(partial, content, options);
    commit();
  } catch (error) {
    rmSync(partial, { force: true });
    throw failure('write', path, error);
  }
}

/** As `writeOutput`, for a file too large to hold. `written` hears the bytes so far. */
export async function writeOutputInPieces(
  path: string,
  pieces: Iterable<Uint8Array>,
  written: (bytes: number) => void,
): Promise<void> {
  const { partial, options, commit } = replacementFor(path);
  const abandon = (signal: NodeJS.Signals): void => {
    rmSync(partial, { force: true });
    process.kill(process.pid, signal);
  };
  function* counted(): Generator<Uint8Array> {
    let bytes = 0;
    for (const piece of pieces) {
      yield piece;
      bytes += piece.length;
      written(bytes);
    }
  }
  process.once('SIGINT', abandon).once('SIGTERM', abandon);
  try {
    await writeFile(partial, counted(), options);
    commit();
  } catch (error) {
    rmSync(partial, { force: true });
    throw failure('write', path, error);
  } finally {
    process.off('SIGINT', abandon).off('SIGTERM', abandon);
  }
}

/** Finds out that a file cannot be written before the work that it is to hold is done. */
export function checkWritable(path: string): void {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    // An atomic write replaces what is there, which must never happen to a device or a pipe.
    if (path === '' || /[/\\]$/.test(path) || (stats && !stats.isFile())) {
      throw new Error(stats?.isDirectory() ? 'it is a folder' : 'it is not an ordinary file');
    }
    accessSync(dirname(path), constants.W_OK);
  } catch (error) {
    throw failure('write', path, error);
  }
}

export function checkNotInput(output: string, input: string): void {
  if (resolve(output) === resolve(input))
    throw new InputError(`cannot write ${output}: it is the file being read`);
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw failure('make the folder', path, error);
  }
}
