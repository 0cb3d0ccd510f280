import { signal } from '@preact/signals';
import { createStore, del, get, keys, set } from 'idb-keyval';
import { SETTINGS, type Settings } from '../../play/storage/settings.ts';
import { Storage } from '../../play/storage/storage.ts';
import { warn } from './toasts.ts';

/** IndexedDB can hang rather than fail, and a game must start all the same. */
const TIMEOUT_MS = 2000;

/** People's data lies under these names, so they never change. */
const database = createStore('serpentry', 'shelf');

function withTimeout<T>(request: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('Storage did not answer')), TIMEOUT_MS);
    request().then(resolve, reject);
  });
}

export const storage = new Storage(
  {
    get: (key) => withTimeout(() => get(key, database)),
    set: (key, value) => withTimeout(() => set(key, value, database)),
    delete: (key) => withTimeout(() => del(key, database)),
    keys: async () => (await withTimeout(() => keys(database))).map(String),
  },
  warn,
);

export const settings = signal(SETTINGS.initial);

export async function loadSettings(): Promise<void> {
  settings.value = await storage.load(SETTINGS);
}

export function changeSettings(change: (old: Settings) => Settings): void {
  settings.value = change(settings.value);
  void storage.update(SETTINGS, change);
}
