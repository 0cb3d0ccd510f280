import { freeName } from '../base/names.ts';
import { type Storage, StorageError, TaskQueue } from './storage.ts';

/** A kind of named thing, stored under its prefix and its name. */
export interface CollectionFormat<T> {
  readonly prefix: string;
  parse(text: string, name: string): T;
  /** What comes between a name that is taken and its number. */
  readonly separator?: string;
  /** Names that belong to something built in, in lower case. What is stored under one already keeps it. */
  readonly reserved?: readonly string[];
}

/** One thing as it was read or written. To replace or delete it, pass this back, so that a newer change is noticed. */
export interface Entry<T> {
  readonly name: string;
  readonly value: T;
  readonly text: string;
  /** False for one that storage refused, which lasts only until the program ends. */
  readonly isStored: boolean;
}

/** Named things, such as maps or models. Saving one never overwrites another, whatever other tabs are doing. */
export class Collection<T> {
  readonly format: CollectionFormat<T>;
  readonly #storage: Storage;
  readonly #held = new Map<string, Entry<T>>();
  readonly #queue = new TaskQueue();

  constructor(storage: Storage, format: CollectionFormat<T>) {
    this.#storage = storage;
    this.format = format;
  }

  /** The stored entries by name, then those held in memory. If storage fails the person is told, and the list is shorter. */
  async list(): Promise<Entry<T>[]> {
    const stored = await Promise.all((await this.names()).map((name) => this.#read(name)));
    return [...stored.filter((entry) => entry !== undefined), ...this.#held.values()];
  }

  /** The stored names, in order. No entry is read. */
  async names(): Promise<string[]> {
    const { prefix } = this.format;
    const keys = await this.#storage.keys(prefix).catch((error) => this.#storage.report(error));
    return keys?.map((key) => key.slice(prefix.length)) ?? [];
  }

  async get(name: string): Promise<Entry<T> | undefined> {
    return this.#held.get(name) ?? this.#read(name);
  }

  /**
   * Stores text under a name, or that name with a number if it is taken. It replaces `previous`, under whatever
   * name that had, unless someone else has changed it since: then both are kept. Throws a `StorageError`.
   */
  async save(wanted: string, text: string, previous?: Entry<T>): Promise<Entry<T>> {
    // Text that cannot be parsed throws here, before it is stored.
    this.format.parse(text, wanted);
    const claim = this.#claim(wanted, text, previous);
    // An edit is not tracked: finished later, it could only stand beside its original.
    const name = await (previous
      ? claim
      : this.#storage.track([this.format.prefix + wanted, () => text], claim));
    if (previous && (previous.name !== name || !previous.isStored)) {
      // The new one is safe by now, so a failure here only leaves the old one beside it.
      await this.remove(previous).catch((error) => this.#storage.report(error));
    }
    return { name, value: this.format.parse(text, name), text, isStored: true };
  }

  /** As `save`, but what storage refuses is held in memory, where it can still be used and downloaded. */
  async saveOrHold(wanted: string, text: string, previous?: Entry<T>): Promise<Entry<T>> {
    try {
      return await this.save(wanted, text, previous);
    } catch (error) {
      if (!(error instanceof StorageError)) throw error;
      this.#storage.report(error);
    }
    const taken = await this.names();
    if (previous && !previous.isStored) this.#release(previous.name);
    const name = freeName(
      wanted,
      (other) => taken.includes(other) || this.#isTaken(other),
      this.format.separator,
    );
    const entry = { name, value: this.format.parse(text, name), text, isStored: false };
    this.#held.set(name, entry);
    this.#storage.held.set(this.format.prefix + name, text);
    this.#storage.notify(this.format.prefix + name);
    return entry;
  }

  /** The same text under that name, or that name with a number, if it is here already. */
  async findCopy(wanted: string, text: string): Promise<Entry<T> | undefined> {
    return (await this.list()).find((entry) => entry.text === text && entry.name.startsWith(wanted));
  }

  /** As `saveOrHold`, unless a copy is here already or on its way, as after a double click. */
  saveOnce(wanted: string, text: string): Promise<Entry<T>> {
    return this.#queue.add(async () => (await this.findCopy(wanted, text)) ?? this.saveOrHold(wanted, text));
  }

  /** Deletes an entry, unless it has changed since it was read. Returns whether it did. Throws a `StorageError`. */
  async remove({ name, text, isStored }: Entry<T>): Promise<boolean> {
    if (isStored) return this.#storage.swap(this.format.prefix + name, text, undefined);
    const wasHeld = this.#release(name);
    this.#storage.notify(this.format.prefix + name);
    return wasHeld;
  }

  #release(name: string): boolean {
    this.#storage.held.delete(this.format.prefix + name);
    return this.#held.delete(name);
  }

  #read(name: string): Promise<Entry<T> | undefined> {
    const { prefix, parse } = this.format;
    return this.#storage.read(prefix + name, (text) => ({
      name,
      value: parse(text, name),
      text,
      isStored: true,
    }));
  }

  #isTaken(name: string, previous?: Entry<T>): boolean {
    const held = this.#held.get(name);
    const isReserved = previous?.name !== name && this.format.reserved?.includes(name.toLowerCase());
    return (held !== undefined && held !== previous) || Boolean(isReserved);
  }

  async #claim(wanted: string, text: string, previous: Entry<T> | undefined): Promise<string> {
    const tried = new Set<string>();
    for (;;) {
      const name = freeName(
        wanted,
        (other) => tried.has(other) || this.#isTaken(other, previous),
        this.format.separator,
      );
      const key = this.format.prefix + name;
      const isOwn = previous?.isStored && previous.name === name;
      if (isOwn && (await this.#storage.swap(key, previous.text, text))) return name;
      if (await this.#storage.swap(key, undefined, text)) return name;
      tried.add(name);
    }
  }
}
