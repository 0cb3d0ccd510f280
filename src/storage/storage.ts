import { type DocumentFormat, makeDocument, parseDocument } from '../base/document.ts';
import { InputError, NewerVersionError, quote } from '../base/errors.ts';

/** Where a front end keeps things: IndexedDB in a browser, a folder for the terminal. Any call may fail. */
export interface StorageBackend {
  /** Undefined when nothing is stored under the key. */
  get(key: string): Promise<unknown>;
  /** Replaces a value in one step that no other tab or process can come between. Undefined deletes it. */
  update(key: string, change: (stored: unknown) => unknown): Promise<void>;
  keys(): Promise<string[]>;
}

/** A document of which each person has one, stored under its noun. `DOCUMENTS` in backup.ts lists them all. */
export interface StoredDocument<T> extends DocumentFormat<T> {
  readonly initial: T;
  /** Adds a backup's copy to the person's own. */
  merge(own: T, restored: T): T;
  /** Older documents that are now part of this one. Each is merged in on loading, and deleted on the next update. */
  readonly replaces?: readonly DocumentFormat<T>[];
  /** The terminal leaves it out when it restores a backup. */
  readonly isWebOnly?: boolean;
}

/** Storage is full, blocked or broken. */
export class StorageError extends InputError {
  constructor(cause: unknown) {
    const { name, message } = cause as Error;
    super(`Storage is ${name === 'QuotaExceededError' ? 'full' : `unavailable (${message})`}`, { cause });
  }
}

type Change = (value: never) => unknown;

/** A key, and the text that it is to hold in place of what it holds. */
type Write = readonly [key: string, rewrite: (stored: unknown) => string];

/** What was found under the key of a document that another replaces. */
interface OldDocument {
  readonly key: string;
  readonly text: string;
  readonly mergeIn: Change;
}

/**
 * Text by key, shared with other tabs and commands. Every write first checks what is there, and a value that cannot
 * be read is set aside, never overwritten. `Collection` builds lists of named things on it.
 */
export class Storage {
  /** The text, by key, of what collections hold in memory because it could not be stored. */
  readonly held = new Map<string, string>();
  readonly #backend: StorageBackend;
  readonly #warn: (message: string) => void;
  readonly #warned = new Set<string>();
  readonly #listeners = new Set<(key: string, isOwn: boolean) => void>();
  /** Each document's changes that could not be stored. They are tried again with the next. */
  readonly #pending = new Map<string, readonly Change[]>();
  readonly #underWay = new Set<Write>();
  readonly #queue = new TaskQueue();

  constructor(backend: StorageBackend, warn: (message: string) => void) {
    this.#backend = backend;
    this.#warn = warn;
  }

  /** Calls the listener with each key that changes. Returns a function that unsubscribes. */
  subscribe(listener: (key: string, isOwn: boolean) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** A front end calls this when it learns that another tab has changed a key. */
  notify(key: string, isOwn = false): void {
    for (const listener of this.#listeners) listener(key, isOwn);
  }

  /** A document as it is stored, with this program's changes whether they could be stored or not. */
  load<T>(document: StoredDocument<T>): Promise<T> {
    return this.#queue.add(async () => (await this.#load(document)).value);
  }

  /** Changes a document as it is stored at that moment. Returns whether it was stored; if not, the person is told. */
  update<T extends object>(document: StoredDocument<T>, change: (value: T) => T): Promise<boolean> {
    const key = document.noun;
    const storing = this.#queue.add(async () => {
      // Loading sets a damaged document aside. A change that throws does so here, before it can become pending.
      const { value, old } = await this.#load(document);
      change(value);
      const changes = [...(this.#pending.get(key) ?? []), change];
      const isStored = await this.#store(document, [...old.map(({ mergeIn }) => mergeIn), ...changes]);
      this.#pending.set(key, isStored ? [] : changes);
      if (isStored)
        for (const { key, text } of old)
          await this.swap(key, text, undefined).catch((error) => this.report(error));
      this.notify(key, true);
      return isStored;
    });
    return this.track([key, rewriter(document, [change])], storing);
  }

  /** Counts a write as under way until `storing` settles. */
  track<T>(write: Write, storing: Promise<T>): Promise<T> {
    this.#underWay.add(write);
    return storing.finally(() => this.#underWay.delete(write));
  }

  /** What the writes under way would put into empty storage, by key. If they are cut short, `finishWrite` takes each. */
  get unwritten(): Map<string, string> {
    const texts = new Map<string, string>();
    for (const [key, rewrite] of this.#underWay) texts.set(key, rewrite(texts.get(key)));
    return texts;
  }

  /** Whether a document has changes that could not be stored. */
  hasPending(key: string): boolean {
    return Boolean(this.#pending.get(key)?.length);
  }

  /** Undefined if there is nothing that can be read, in which case the person is told why. */
  async read<T>(key: string, parse: (text: string) => T): Promise<T | undefined> {
    try {
      const stored = await this.#attempt(() => this.#backend.get(key));
      if (stored === undefined) return undefined;
      try {
        return parse(typeof stored === 'string' ? stored : '?');
      } catch (error) {
        if (!(error instanceof InputError) || error instanceof NewerVersionError) throw error;
        await this.#setAside(key, stored, error.message);
      }
    } catch (error) {
      this.report(error, key);
    }
    return undefined;
  }

  /** Stores `text`, or with undefined deletes, only if the key holds `expected`. Throws a `StorageError`. */
  async swap(key: string, expected: unknown, text: unknown): Promise<boolean> {
    let isExpected = false;
    await this.#attempt(() =>
      this.#backend.update(key, (stored) => {
        isExpected = JSON.stringify(stored) === JSON.stringify(expected);
        return isExpected ? text : stored;
      }),
    );
    if (isExpected) this.notify(key, true);
    return isExpected;
  }

  /** The keys that begin with a prefix, in order. Throws a `StorageError`. */
  async keys(prefix = ''): Promise<string[]> {
    return (await this.#attempt(() => this.#backend.keys())).filter((key) => key.startsWith(prefix)).sort();
  }

  /** A key's text, unchecked. Throws a `StorageError`. */
  async textOf(key: string): Promise<string | undefined> {
    const stored = await this.#attempt(() => this.#backend.get(key));
    return typeof stored === 'string' ? stored : JSON.stringify(stored);
  }

  /** Tells the person, once, that storage failed or holds something newer. Any other error is a bug, and is rethrown. */
  report(error: unknown, key = ''): void {
    if (!(error instanceof InputError)) throw error;
    const isFailure = error instanceof StorageError;
    const topic = isFailure ? 'failure' : key;
    if (this.#warned.has(topic)) return;
    this.#warned.add(topic);
    if (isFailure) this.#warn(`${error.message}, so scores, settings and games are not being kept.`);
    else
      this.#warn(
        `The stored ${quote(key)} is from a newer Serpentry, and is left as it is. Update to use it.`,
      );
  }

  async #load<T>(document: StoredDocument<T>): Promise<{ value: T; old: OldDocument[] }> {
    const readOld = (format: DocumentFormat<T>) =>
      this.read(format.noun, (text) => {
        const value = parseDocument(format, text);
        return { key: format.noun, text, mergeIn: (own: T) => document.merge(own, value) };
      });
    // Old keys are read first, so a value that another tab is moving is found in one place or the other.
    const [found, stored] = await Promise.all([
      Promise.all((document.replaces ?? []).map(readOld)),
      this.read(document.noun, (text) => parseDocument(document, text)),
    ]);
    const old = found.filter((item) => item !== undefined);
    const changes = [...old.map(({ mergeIn }) => mergeIn), ...(this.#pending.get(document.noun) ?? [])];
    return { value: applied(changes, stored ?? document.initial), old };
  }

  async #store<T extends object>(document: StoredDocument<T>, changes: readonly Change[]): Promise<boolean> {
    try {
      await this.#attempt(() => this.#backend.update(document.noun, rewriter(document, changes)));
      return true;
    } catch (error) {
      this.report(error, document.noun);
      return false;
    }
  }

  async #attempt<T>(request: () => Promise<T>): Promise<T> {
    try {
      return await request();
    } catch (error) {
      throw error instanceof NewerVersionError ? error : new StorageError(error);
    }
  }

  async #setAside(key: string, stored: unknown, reason: string): Promise<void> {
    let time = Date.now();
    while (!(await this.swap(`unreadable-${key}-${time}`, undefined, stored))) time++;
    await this.swap(key, stored, undefined);
    this.#warn(`Stored data could not be read (${reason}). It is set aside as "unreadable-${key}-${time}".`);
  }
}

function rewriter<T extends object>(document: StoredDocument<T>, changes: readonly Change[]): Write[1] {
  return (stored) => {
    const value = stored === undefined ? document.initial : parseDocument(document, String(stored));
    return makeDocument(document, applied(changes, value));
  };
}

function applied<T>(changes: readonly Change[], value: T): T {
  return changes.reduce((changed, change) => change(changed as never) as T, value);
}

/** Runs tasks one after another. One that fails does not hold up the rest. */
export class TaskQueue {
  #last: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    const result = this.#last.then(task);
    this.#last = result.catch(() => {});
    return result;
  }
}
