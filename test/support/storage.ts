import { vi } from 'vitest';
import { Storage } from '../../src/play/storage/storage.ts';

/** A storage on a backend in memory. `overrides` replace the backend's functions. */
export function openStorage(entries = {}, overrides = {}) {
  const stored = new Map(Object.entries(entries));
  const backend = {
    get: async (key) => stored.get(key),
    set: async (key, value) => void stored.set(key, value),
    delete: async (key) => void stored.delete(key),
    keys: async () => [...stored.keys()],
    ...overrides,
  };
  const warn = vi.fn();
  return { storage: new Storage(backend, warn), stored, backend, warn };
}
