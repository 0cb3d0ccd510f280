import { InputError } from '../../base/errors.ts';
import { DIRECTIONS, type Direction, LEFT, RIGHT } from '../board/direction.ts';
import { FloodFill, reachable } from '../board/flood-fill.ts';
import { type Cell, cellAt, distance, type Grid, hasRoom, NOWHERE, roomAhead } from '../board/grid.ts';
import type { GameMap } from './map.ts';

export interface Start {
  readonly cell: Cell;
  readonly heading: Direction;
}

export function centreOf(grid: Grid): Cell {
  return cellAt(grid, grid.width >> 1, grid.height >> 1);
}

/**
 * Battle starts by seat, facing inward, so that two snakes take opposite corners.
 *
 *     1>   <3
 *     4>   <2
 */
export function cornerStarts(grid: Grid): Start[] {
  const [left, top] = [grid.width >> 2, grid.height >> 2];
  const [right, bottom] = [grid.width - 1 - left, grid.height - 1 - top];
  return [
    { cell: cellAt(grid, left, top), heading: RIGHT },
    { cell: cellAt(grid, right, bottom), heading: LEFT },
    { cell: cellAt(grid, right, top), heading: LEFT },
    { cell: cellAt(grid, left, bottom), heading: RIGHT },
  ];
}

/** Moves the default starts to a map's marks, or off its walls. */
export function fitToMap(defaults: Start[], grid: Grid, map: GameMap | null): Start[] {
  if (!map) return defaults;
  const taken = map.walls.slice();
  const marks = defaults.map((_, seat) => map.starts[seat] ?? NOWHERE);
  for (const mark of marks) if (mark !== NOWHERE) taken[mark] = 1;

  const home = marks.includes(NOWHERE) ? homeArea(grid, map) : taken;
  const cells = marks.map((mark, seat) => {
    if (mark !== NOWHERE) return mark;
    const cell = nearestRoom(grid, taken, home, defaults[seat].cell);
    if (cell === NOWHERE) throw new InputError(`The map has no room for snake ${seat + 1} to start`);
    taken[cell] = 1;
    return cell;
  });

  return cells.map((cell, seat) => {
    const room = (direction: Direction): number => roomAhead(grid, taken, cell, direction);
    const { heading } = defaults[seat];
    if (marks[seat] === NOWHERE && room(heading) > 0) return { cell, heading };
    return {
      cell,
      heading: DIRECTIONS.reduce((best, way) => (room(way) > room(best) ? way : best), heading),
    };
  });
}

/** Where an unmarked seat may start: with the marked ones, or else in the largest open area. */
function homeArea(grid: Grid, { walls, starts }: GameMap): Uint8Array {
  const marks = starts.filter((cell) => cell !== NOWHERE);
  if (marks.length > 0) return reachable(grid, walls, marks);

  const flood = new FloodFill(grid);
  let largest = { size: 0, cells: [] as Cell[] };
  for (let cell = 0; cell < grid.area; cell++) {
    const size = walls[cell] || flood.everReached(cell) ? 0 : flood.fill(walls, cell);
    if (size > largest.size) largest = { size, cells: [cell] };
  }
  return reachable(grid, walls, largest.cells);
}

function nearestRoom(grid: Grid, taken: Uint8Array, home: Uint8Array, wanted: Cell): Cell {
  const suits = (cell: Cell): boolean => home[cell] === 1 && !taken[cell] && hasRoom(grid, taken, cell);
  if (suits(wanted)) return wanted;
  let nearest = NOWHERE;
  for (let cell = 0; cell < grid.area; cell++) {
    const nearer = nearest === NOWHERE || distance(grid, cell, wanted) < distance(grid, nearest, wanted);
    if (nearer && suits(cell)) nearest = cell;
  }
  return nearest;
}
