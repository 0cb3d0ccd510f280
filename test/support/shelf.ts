import { vi } from 'vitest';
import { Shelf } from '../../src/play/shelf.ts';

/** A shelf on a store in memory. `overrides` replace the store's functions. */
export function openShelf(entries = {}, overrides = {}) {
  const stored = new Map(Object.entries(entries));
  const store = {
    get: async (key) => stored.get(key),
    set: async (key, value) => void stored.set(key, value),
    delete: async (key) => void stored.delete(key),
    keys: async () => [...stored.keys()],
    ...overrides,
  };
  const warn = vi.fn();
  return { shelf: new Shelf(store, warn), stored, store, warn };
}
