import { commentsOf, type GameMap, makeMap, mapWarning, parseMap } from '../engine/maps/map.ts';

export interface NamedMap {
  readonly name: string;
  readonly map: GameMap;
  /** The comment lines of its file, `;` and all. */
  readonly comments: readonly string[];
  /** What whoever opened its file should be told, such as that rows are missing. */
  readonly warning?: string;
}

export function parseNamedMap(name: string, text: string): NamedMap {
  const map = parseMap(text);
  const warning = mapWarning(text);
  return { name, map, comments: commentsOf(text), ...(warning && { warning }) };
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
