import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import envPaths from 'env-paths';
import { Storage, type StorageBackend } from '../../play/storage/storage.ts';
import { makeFolder, readInput, writeOutput } from './files.ts';

/** The terminal's settings and scores: a JSON file each, in the person's configuration folder. */
export function openStorage(warn: (message: string) => void): Storage {
  const folder = envPaths('serpentry', { suffix: '' }).config;
  const pathOf = (key: string): string => join(folder, `${key}.json`);
  const backend: StorageBackend = {
    get: async (key) => (existsSync(pathOf(key)) ? readInput(pathOf(key), String) : undefined),
    async set(key, value) {
      makeFolder(folder);
      writeOutput(pathOf(key), String(value));
    },
    delete: (key) => rm(pathOf(key), { force: true }),
    keys: async () =>
      (await readdir(folder)).filter((name) => name.endsWith('.json')).map((name) => basename(name, '.json')),
  };
  return new Storage(backend, (message) => warn(`${folder}: ${message}`));
}
