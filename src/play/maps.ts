import { commentsOf, type GameMap, makeMap, parseMap } from '../engine/maps/map.ts';

export interface NamedMap {
  readonly name: string;
  readonly map: GameMap;
  /** The comment lines of its file, `;` and all. */
  readonly comments: readonly string[];
}

export function parseNamedMap(name: string, text: string): NamedMap {
  return { name, map: parseMap(text), comments: commentsOf(text) };
}

/** A map's first comment, which by custom says what it is like. */
export function blurbOf({ comments: [first = ''] }: NamedMap): string {
  return first.slice(1).trim();
}

/** Where in a list a map is, going by its cells; -1 if nowhere. */
export function indexOfMap(maps: readonly NamedMap[], map: GameMap): number {
  const text = makeMap(map);
  return maps.findIndex((other) => makeMap(other.map) === text);
}
