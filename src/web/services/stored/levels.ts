import type { Level } from '../../../play/levels/level.ts';
import { OWN_LEVELS } from '../../../play/levels/own.ts';
import { Collection, type Entry } from '../../../play/storage/collection.ts';
import { PROGRESS } from '../../../play/storage/documents/levels.ts';
import { storage, stored, storedDocument } from '../storage.ts';

export const ownLevels = new Collection(storage, OWN_LEVELS);

export const savedLevels = stored<readonly Entry<Level>[]>(/^level-/, [], () => ownLevels.list());

export const progress = storedDocument(PROGRESS);

/** The Levels page's query for a level that is kept in this browser. */
export function ownQuery(name: string): string {
  return `${new URLSearchParams({ own: name })}`;
}
