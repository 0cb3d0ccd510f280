import { type Signal, signal } from '@preact/signals';
import { createStore, get, keys, promisifyRequest } from 'idb-keyval';
import { SETTINGS } from '../../storage/settings.ts';
import { Storage, StorageError, type StoredDocument } from '../../storage/storage.ts';
import { warn } from './toasts.ts';

/** IndexedDB can hang rather than fail, and a game must start all the same. A large model takes a while to write. */
const TIMEOUT_MS = { first: 2000, later: 30_000 };

/** People's data lies under these names, so they never change. */
const database = createStore('serpentry', 'shelf');

let hasAnswered = false;

function withTimeout<T>(request: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('it does not answer')), TIMEOUT_MS[hasAnswered ? 'later' : 'first']);
    request().then((answer) => {
      hasAnswered = true;
      resolve(answer);
    }, reject);
  });
}

/** In one transaction. Web Locks would not do, since a page that came over plain HTTP has none. */
function update(key: string, change: (stored: unknown) => unknown): Promise<void> {
  return database('readwrite', async (store) => {
    const stored = await promisifyRequest(store.get(key));
    const value = change(stored);
    if (value === undefined) store.delete(key);
    else if (value !== stored) store.put(value, key);
    await promisifyRequest(store.transaction);
  });
}

export const storage = new Storage(
  {
    get: (key) => withTimeout(() => get(key, database)),
    update: (key, change) => withTimeout(() => update(key, change)),
    keys: async () => (await withTimeout(() => keys(database))).map(String),
  },
  warn,
);

const otherTabs = new BroadcastChannel('serpentry');
otherTabs.onmessage = ({ data: key }) => storage.notify(key);
storage.subscribe((key, isOwn) => isOwn && otherTabs.postMessage(key));

/** IndexedDB drops the writes of a page that closes. Local storage is written at once, so they wait there. */
const UNWRITTEN_PREFIX = 'serpentry-unwritten-';

addEventListener('pagehide', () => {
  for (const [key, text] of storage.unwritten)
    unlessBlocked(() => localStorage.setItem(UNWRITTEN_PREFIX + key, text));
});

/** Stores what pages were still writing when they closed. What cannot be stored now waits for the next start. */
export async function finishWrites(): Promise<void> {
  for (const [key, text] of unlessBlocked(() => Object.entries<string>(localStorage)) ?? []) {
    if (!key.startsWith(UNWRITTEN_PREFIX)) continue;
    const { finishWrite } = await import('../../storage/backup.ts');
    await finishWrite(storage, key.slice(UNWRITTEN_PREFIX.length), text).then(
      () => localStorage.removeItem(key),
      (error) => storage.report(error, key),
    );
  }
}

/** Something read from storage, and read again whenever this tab or another changes it. */
export interface Stored<T> extends Signal<T> {
  /** The first call starts it. A later one waits until it shows what is stored now. */
  refresh(): Promise<void>;
}

export function stored<T>(keys: RegExp, initial: T, load: () => Promise<T>): Stored<T> {
  const state = signal(initial);
  let latest: Promise<void> | undefined;
  function refresh(): Promise<void> {
    const before = state.peek();
    const loading: Promise<void> = load().then((value) => {
      // A slow answer must not replace a newer one, nor a change that is on its way to storage.
      if (latest !== loading) return latest;
      if (state.peek() === before) state.value = value;
    });
    latest = loading;
    return loading;
  }
  storage.subscribe((key) => latest && keys.test(key) && void refresh());
  return Object.assign(state, { refresh });
}

/** A document as it is stored. `change` shows at once, and is then made to whatever storage holds by that time. */
export function storedDocument<T extends object>(
  document: StoredDocument<T>,
): Stored<T> & { change(change: (old: T) => T): void } {
  const state = stored(new RegExp(`^${document.noun}$`), document.initial, () => storage.load(document));
  return Object.assign(state, {
    change(change: (old: T) => T): void {
      state.value = change(state.value);
      void storage.update(document, change);
    },
  });
}

export const settings = storedDocument(SETTINGS);

/** Whether the browser has promised not to clear this site's data when its disk runs low. */
export const isPersistent = signal<boolean | undefined>(undefined);

let hasAsked = false;

/** Firefox asks the person, so this is first called once they have made something. */
export async function requestPersistence(): Promise<void> {
  hasAsked = true;
  isPersistent.value = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
}

storage.subscribe(
  (key, isOwn) => isOwn && !hasAsked && /^(replay|map|level|model|patch)-/.test(key) && requestPersistence(),
);

/** Where a tab notes the room that it is in. */
export const ROOM_KEY = 'serpentry-room';

const CHOICE_PREFIX = 'serpentry-choice-';

/** A browser that blocks local and session storage throws as soon as either is accessed. */
export function unlessBlocked<T>(work: () => T, onBlocked?: (error: unknown) => void): T | undefined {
  try {
    return work();
  } catch (error) {
    onBlocked?.(error);
    return undefined;
  }
}

export function reportBlocked(error: unknown): void {
  storage.report(new StorageError(error));
}

/** What was last chosen on a page in this tab, as a query. Empty for the person's remembered rules. */
export function lastChoice(page: string): string | undefined {
  return unlessBlocked(() => sessionStorage.getItem(CHOICE_PREFIX + page), reportBlocked) ?? undefined;
}

export function rememberChoice(page: string, query: string): void {
  unlessBlocked(() => sessionStorage.setItem(CHOICE_PREFIX + page, query), reportBlocked);
}
