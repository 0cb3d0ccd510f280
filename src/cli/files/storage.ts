import { existsSync, readFileSync, rmSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import envPaths from 'env-paths';
import { lock } from 'proper-lockfile';
import { Storage, type StorageBackend } from '../../play/storage/storage.ts';
import { makeFolder, writeOutput } from './files.ts';

/** A lock is held for a moment. One that a killed command left goes stale, and the retries outlast it. */
const LOCK = { realpath: false, stale: 5000, retries: { retries: 150, minTimeout: 5, maxTimeout: 100 } };

/** The terminal's settings and scores: a JSON file each, in the person's configuration folder. */
export function openStorage(warn: (message: string) => void): Storage {
  const folder = envPaths('serpentry', { suffix: '' }).config;
  const pathOf = (key: string): string => join(folder, `${key}.json`);
  const read = (key: string): string | undefined =>
    existsSync(pathOf(key)) ? readFileSync(pathOf(key), 'utf8') : undefined;

  const backend: StorageBackend = {
    get: async (key) => read(key),
    async update(key, change) {
      makeFolder(folder);
      const release = await lock(pathOf(key), LOCK);
      try {
        const stored = read(key);
        const text = change(stored);
        if (text === undefined) rmSync(pathOf(key), { force: true });
        else if (text !== stored) writeOutput(pathOf(key), String(text));
      } finally {
        await release();
      }
    },
    async keys() {
      const names = existsSync(folder) ? await readdir(folder) : [];
      return names.filter((name) => name.endsWith('.json')).map((name) => basename(name, '.json'));
    },
  };
  return new Storage(backend, (message) => warn(`${folder}: ${message}`));
}
