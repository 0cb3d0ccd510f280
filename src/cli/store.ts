import { existsSync } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import envPaths from 'env-paths';
import { Shelf, type Store } from '../play/shelf.ts';
import { makeFolder, readInput, writeOutput } from './files.ts';

/** The terminal's settings and scores: a JSON file each, in the person's configuration folder. */
export function openShelf(warn: (message: string) => void): Shelf {
  const folder = envPaths('serpentry', { suffix: '' }).config;
  const pathOf = (key: string): string => join(folder, `${key}.json`);
  const store: Store = {
    get: async (key) => (existsSync(pathOf(key)) ? readInput(pathOf(key), String) : undefined),
    async set(key, value) {
      makeFolder(folder);
      writeOutput(pathOf(key), String(value));
    },
    delete: (key) => rm(pathOf(key), { force: true }),
    keys: async () =>
      (await readdir(folder)).filter((name) => name.endsWith('.json')).map((name) => basename(name, '.json')),
  };
  return new Shelf(store, (message) => warn(`${folder}: ${message}`));
}
