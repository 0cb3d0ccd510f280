import { makeMap } from '../../engine/maps/map.ts';
import { type NamedMap, parseNamedMap } from '../../play/maps.ts';
import { storage } from './storage.ts';

const FILES = import.meta.glob<string>('../../../maps/*.txt', {
  query: '?raw',
  import: 'default',
  eager: true,
});

export const SHIPPED_MAPS: readonly NamedMap[] = Object.entries(FILES).map(([path, text]) =>
  parseNamedMap(path.replace(/^.*\/|\.txt$/g, ''), text),
);

/** Work that has not been saved yet. Its id keeps apart two that have one name, as in two tabs. */
export interface Draft extends NamedMap {
  readonly id: number;
}

function readAll(prefix: string): Promise<NamedMap[]> {
  return storage.readAll(prefix, (text, name) => parseNamedMap(name, text));
}

export function savedMaps(): Promise<NamedMap[]> {
  return readAll('map-');
}

/** Tells whether it reached the browser's storage. */
export function saveMap({ name, map, comments }: NamedMap): Promise<boolean> {
  return storage.write(`map-${name}`, makeMap(map, comments));
}

export function deleteMap(name: string): Promise<void> {
  return storage.remove(`map-${name}`);
}

export async function drafts(): Promise<Draft[]> {
  return (await readAll('draft-')).map((map) => ({
    ...map,
    id: Number.parseInt(map.name, 10),
    name: map.name.slice(map.name.indexOf('-') + 1),
  }));
}

export function saveDraft({ id, name, map, comments }: Draft): Promise<boolean> {
  return storage.write(`draft-${id}-${name}`, makeMap(map, comments));
}

export function deleteDraft({ id, name }: Draft): Promise<void> {
  return storage.remove(`draft-${id}-${name}`);
}
