import { constants, copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { freeName } from '../../../play/storage/names.ts';
import { count } from '../../../play/words.ts';
import { failure } from '../../files/failure.ts';
import { makeFolder, writeOutputs } from '../../files/write.ts';
import { warn } from '../../output.ts';

/**
 * The folder of `run --record`. Scripts count on a replay's name, and on `DIR/*` being only the latest, so the
 * replays that a run replaces go to a hidden folder of their own.
 */
export class ReplayFolder {
  readonly #path: string;
  #oldPath: string | undefined;
  #kept = 0;

  constructor(path: string) {
    makeFolder(path);
    this.#path = path;
  }

  write(name: string, text: string): void {
    writeOutputs([[join(this.#path, name), text]], { beforeReplacing: () => this.#keep(name) });
  }

  #keep(name: string): void {
    const path = join(this.#path, name);
    this.#oldPath ??= join(
      this.#path,
      freeName('.old', (other) => existsSync(join(this.#path, other))),
    );
    makeFolder(this.#oldPath);
    try {
      copyFileSync(path, join(this.#oldPath, name), constants.COPYFILE_EXCL);
    } catch (error) {
      throw failure('keep the old', path, error);
    }
    this.#kept++;
  }

  reportKept(): void {
    if (this.#kept > 0)
      warn(`kept ${count(this.#kept, 'replay')} that this run replaced in ${this.#oldPath}`);
  }
}
