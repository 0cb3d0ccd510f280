import {
  accessSync,
  chmodSync,
  closeSync,
  constants,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { warn } from '../output.ts';
import { deliverSignals, endBy, onStopSignal } from '../signals.ts';
import { keepOldCopies, noteWritten, wouldLose } from './old-copies.ts';
import { failure, isInput, isSameFile, targetOf } from './read.ts';

/** A text that is too large to hold whole can be given in pieces. */
type Content = string | Uint8Array | Iterable<string>;

export type Output = readonly [path: string, content: Content];

/** Writes all of a file or none of it. What was there is kept as an old copy, by the rule in old-copies.ts. */
export function writeOutput(...output: Output): void {
  writeOutputs([output]);
}

interface WriteOptions {
  /** Told where an old copy went, in place of standard error. False keeps none, for a command's own records. */
  readonly keepOld?: ((message: string) => void) | false;
  /** For keeping the old files some other way. It is called only once the new ones are whole. */
  readonly beforeReplacing?: () => void;
}

/** As `writeOutput`, for files that belong together: none is replaced until all are whole, and all are kept or none. */
export function writeOutputs(outputs: readonly Output[], options: WriteOptions = {}): void {
  const paths = outputs.map(([path]) => path);
  checkWritable(...paths);
  const partials: PartialFile[] = [];
  try {
    for (const [index, [path, content]] of outputs.entries()) {
      writing(path, () => {
        partials.push(new PartialFile(path));
        partials[index].write(content);
      });
    }
    putInPlace(paths, partials, options);
  } finally {
    for (const partial of partials) partial.close();
  }
}

function putInPlace(
  paths: readonly string[],
  partials: readonly PartialFile[],
  { keepOld = warn, beforeReplacing }: WriteOptions = {},
): void {
  if (keepOld && paths.some((path, index) => writing(path, () => wouldLose(path, partials[index].path))))
    writing(paths[0], beforeReplacing ?? (() => keepOldCopies(paths, keepOld)));
  for (const [index, path] of paths.entries()) {
    writing(path, () => {
      partials[index].commit();
      noteWritten(path);
    });
  }
}

/** As `writeOutput`, for a file that takes long to make: signals are heard between its pieces. */
export async function writeOutputInPieces(path: string, pieces: Iterable<Uint8Array>): Promise<void> {
  checkWritable(path);
  const partial = new PartialFile(path);
  try {
    // Made at once, or it could appear just after a signal had cleaned up.
    partial.write('');
    await writeFile(partial.path, pieces, { flag: 'r+', flush: true });
    putInPlace([path], [partial]);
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

/** Other programs go by these endings, and would take a file of another format for a damaged one. */
const FORMAT_ENDING =
  /\.(wav|mp3|ogg|opus|flac|m4a|aac|aiff?|midi?|gif|png|jpe?g|webp|mp4|webm|mov|onnx|tflite)$/i;

/** Refuses a name that promises another format than the one with this ending. */
export function checkEnding(path: string, ending: string): void {
  const given = FORMAT_ENDING.exec(path)?.[0];
  if (given && !given.toLowerCase().startsWith(`.${ending}`))
    throw new InputError(`cannot write ${path}: it would be a .${ending} file, and not ${given}`);
}

/**
 * Holds an output that is written again and again, until the process ends or the returned function is called, and refuses one
 * that another process holds. The claim names its process. A lock that goes stale by the clock would be lost by a run that is busy or suspended.
 */
export function claimOutput(path: string): () => void {
  return writing(path, () => {
    const target = targetOf(path);
    const [folder, prefix] = [dirname(target), `.${basename(target)}.lock-`];
    const claimOf = (pid: number): string => join(folder, prefix + pid);
    // Claiming comes before looking, so that of two that start together at least one sees the other.
    writeFileSync(claimOf(process.pid), '');
    const release = (): void => {
      process.off('exit', release);
      rmSync(claimOf(process.pid), { force: true });
    };
    process.once('exit', release);
    for (const name of readdirSync(folder).filter((other) => other.startsWith(prefix))) {
      const pid = Number(name.slice(prefix.length));
      if (pid === process.pid || !(pid > 0)) continue;
      if (isRunning(pid))
        throw new Error(
          `another command (process ${pid}) is writing it; choose another name, or if there is none delete ${claimOf(pid)}`,
        );
      rmSync(claimOf(pid), { force: true });
    }
    return release;
  });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

export function makeFolder(path: string): void {
  try {
    mkdirSync(path, { recursive: true });
  } catch (error) {
    throw failure('make the folder', path, error);
  }
}

function writing<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw failure('write', path, error);
  }
}

/**
 * A file being written under another name, which takes the place of the real one, with its permissions, only once
 * it is whole. The write-file-atomic package will not do: when the disk fills part way through, it replaces the
 * file with the part that fitted.
 */
class PartialFile {
  readonly path: string;
  readonly #target: string;
  readonly #mode: number | undefined;

  constructor(destination: string) {
    this.#target = targetOf(destination);
    this.#mode = statSync(destination, { throwIfNoEntry: false })?.mode;
    this.path = `${this.#target}.${process.pid}.partial`;
    unfinished.add(this);
    stopListening ??= onStopSignal(abandonAll);
  }

  write(content: Content): void {
    const pieces = typeof content === 'string' || content instanceof Uint8Array ? [content] : content;
    const file = openSync(this.path, 'w', this.#mode);
    try {
      for (const piece of pieces) writeFileSync(file, piece);
      fsyncSync(file);
    } finally {
      closeSync(file);
    }
  }

  commit(): void {
    // The mode given on opening keeps a private file private, but the umask has taken bits from it.
    if (this.#mode !== undefined) chmodSync(this.path, this.#mode);
    renameSync(this.path, this.#target);
  }

  /** Removes whatever was not committed. */
  close(): void {
    unfinished.delete(this);
    void deliverSignals().then(() => unfinished.size === 0 && releaseSignals());
    try {
      rmSync(this.path, { force: true });
    } catch {
      // It could not be made either, and that is the failure to report.
    }
  }
}

const unfinished = new Set<PartialFile>();

/** Signals are caught only around a write, so that at other times they end even a busy program at once. */
let stopListening: (() => void) | undefined;

function releaseSignals(): void {
  stopListening?.();
  stopListening = undefined;
}

/** Cleans up, and leaves the signal to do whatever it would have done. */
function abandonAll(signal: NodeJS.Signals): void {
  for (const file of unfinished) file.close();
  releaseSignals();
  if (process.listenerCount(signal) === 0) endBy(signal);
}
