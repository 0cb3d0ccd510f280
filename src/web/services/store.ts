import { signal } from '@preact/signals';
import { createStore, del, get, keys, set } from 'idb-keyval';
import { SETTINGS, type Settings } from '../../play/settings.ts';
import { Shelf } from '../../play/shelf.ts';
import { warn } from '../shell/toasts.tsx';

/** IndexedDB can hang rather than fail, and a game must start all the same. */
const PATIENCE_MS = 2000;

const database = createStore('serpentry', 'shelf');

function promptly<T>(request: () => Promise<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error('Storage did not answer')), PATIENCE_MS);
    request().then(resolve, reject);
  });
}

export const shelf = new Shelf(
  {
    get: (key) => promptly(() => get(key, database)),
    set: (key, value) => promptly(() => set(key, value, database)),
    delete: (key) => promptly(() => del(key, database)),
    keys: async () => (await promptly(() => keys(database))).map(String),
  },
  warn,
);

export const settings = signal(SETTINGS.initial);

export async function loadSettings(): Promise<void> {
  settings.value = await shelf.load(SETTINGS);
}

export function changeSettings(change: (old: Settings) => Settings): void {
  settings.value = change(settings.value);
  void shelf.update(SETTINGS, change);
}
