import { type DocumentFormat, makeDocument, parseDocument } from '../../base/document.ts';
import { InputError, NewerVersionError } from '../../base/errors.ts';

/** Where a front end keeps things: IndexedDB in a browser, a folder for the terminal. Any call may fail. */
export interface StorageBackend {
  /** Undefined when nothing is stored under the key. */
  get(key: string): Promise<unknown>;
  set(key: string, value: unknown): Promise<void>;
  delete(key: string): Promise<void>;
  keys(): Promise<string[]>;
}

/** A document of which each person has one, stored under its noun. */
export interface StoredDocument<T> extends DocumentFormat<T> {
  readonly initial: T;
}

/**
 * Storage that never fails and never loses anything. What cannot be read is set aside under another key,
 * and what cannot be written is remembered until the program ends.
 */
export class Storage {
  readonly #backend: StorageBackend;
  readonly #warn: (message: string) => void;
  readonly #unsaved = new Map<string, string>();
  /** Keys whose stored value is from a newer release, or could be neither read nor set aside, and so must not be written over. */
  readonly #untouchable = new Set<string>();
  #latestUpdate: Promise<unknown> = Promise.resolve();
  #hasWarned = false;

  constructor(backend: StorageBackend, warn: (message: string) => void) {
    this.#backend = backend;
    this.#warn = warn;
  }

  /** Whether anything written is only being remembered. */
  get hasUnsaved(): boolean {
    return this.#unsaved.size > 0;
  }

  async load<T>(document: StoredDocument<T>): Promise<T> {
    await this.#latestUpdate;
    return this.#load(document);
  }

  /** Changes a document as it is stored now, so that what another window wrote is kept. */
  update<T extends object>(document: StoredDocument<T>, change: (value: T) => T): Promise<T> {
    const update = this.#latestUpdate.then(async () => {
      const value = change(await this.#load(document));
      await this.write(document.noun, makeDocument(document, value));
      return value;
    });
    this.#latestUpdate = update;
    return update;
  }

  async read<T>(key: string, parse: (text: string) => T): Promise<T | undefined> {
    try {
      const stored = this.#unsaved.get(key) ?? (await this.#backend.get(key));
      if (stored === undefined) return undefined;
      try {
        return parse(typeof stored === 'string' ? stored : '?');
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        if (error instanceof NewerVersionError) this.#leaveInPlace(key);
        else await this.#setAside(key, stored, error.message);
      }
    } catch {
      this.#untouchable.add(key);
      this.#warnUnavailable();
    }
    return undefined;
  }

  /** Whatever can be read under a prefix, in order. Its name is the rest of its key. */
  async readAll<T>(prefix: string, parse: (text: string, name: string) => T): Promise<T[]> {
    const keys = await this.keys(prefix);
    const items = keys.map((key) => this.read(key, (text) => parse(text, key.slice(prefix.length))));
    return (await Promise.all(items)).filter((item) => item !== undefined);
  }

  /** Tells whether the text reached the backend. */
  async write(key: string, text: string): Promise<boolean> {
    this.#unsaved.set(key, text);
    if (this.#untouchable.has(key)) return false;
    try {
      await this.#backend.set(key, text);
      if (this.#unsaved.get(key) === text) this.#unsaved.delete(key);
      return true;
    } catch {
      this.#warnUnavailable();
      return false;
    }
  }

  async remove(key: string): Promise<void> {
    this.#unsaved.delete(key);
    await this.#backend.delete(key).catch(() => this.#warnUnavailable());
  }

  /** The keys that begin with a prefix, in order. */
  async keys(prefix: string): Promise<string[]> {
    const stored = await this.#backend.keys().catch((): string[] => []);
    return [...new Set([...stored, ...this.#unsaved.keys()])].filter((key) => key.startsWith(prefix)).sort();
  }

  async #load<T>(document: StoredDocument<T>): Promise<T> {
    return (await this.read(document.noun, (text) => parseDocument(document, text))) ?? document.initial;
  }

  async #setAside(key: string, stored: unknown, reason: string): Promise<void> {
    const aside = `unreadable-${key}-${Date.now()}`;
    await this.#backend.set(aside, stored);
    await this.#backend.delete(key);
    this.#warn(`Stored data could not be read (${reason}). It is set aside as "${aside}".`);
  }

  #leaveInPlace(key: string): void {
    if (!this.#untouchable.has(key))
      this.#warn(`The stored "${key}" is from a newer Serpentry, and is left as it is. Update to use it.`);
    this.#untouchable.add(key);
  }

  #warnUnavailable(): void {
    if (!this.#hasWarned)
      this.#warn('Storage is unavailable, so scores, settings and games will not be kept.');
    this.#hasWarned = true;
  }
}
