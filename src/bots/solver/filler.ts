import { type Cell, distance } from '../../engine/board/grid.ts';
import type { Position } from '../../engine/core/position.ts';
import { type Body, headOf } from './body.ts';
import { followLoop, loopThrough } from './loop.ts';
import { Search } from './search.ts';
import { Shape } from './shape.ts';
import { layStreets, ORIENTATIONS } from './streets.ts';
import { Timetable } from './timetable.ts';

/** Enough for every cell's walk on a 30x30 board, and little enough to fit in a frame or two on any. */
const WORK = 30_000;

/** Finds ways to the food on a board without walls, after which the whole board can still be filled. */
export class Filler {
  readonly #timetable: Timetable;
  readonly #shape: Shape;
  readonly #search: Search;

  constructor(position: Position, body: Body) {
    const mayOwe = position.rules.prize === 'still';
    this.#timetable = fitStreets(position, body);
    this.#shape = new Shape(position.grid, this.#timetable);
    this.#search = new Search(this.#timetable, this.#shape, { mayOwe, work: mayOwe ? WORK : 0 });
  }

  /** Empty only for a body that was not lawful to begin with. */
  route({ rules, grid, prize, freeCells }: Position, body: Body): Cell[] {
    const head = headOf(body);
    // After the last bite there is nothing to be safe for.
    if (freeCells === 1 && distance(grid, head, prize.cell) === 1) return [prize.cell];

    const { streets, lawfulAt } = this.#timetable.read(body, rules);
    this.#shape.setLength(body.cells.length);
    const route = this.#search.route(head, prize.cell);
    if (route.length > 0 || lawfulAt > 0) return route;
    return followLoop(loopThrough(streets, body.cells, prize.cell), head, prize.cell);
  }

  /** The loop round the board that makes a body safe, if it is lawful. */
  loopThrough({ rules, prize }: Position, body: Body): Int32Array | undefined {
    const { streets, lawfulAt } = this.#timetable.read(body, rules);
    return lawfulAt === 0 ? loopThrough(streets, body.cells, prize.cell) : undefined;
  }
}

/** Lays the streets so that the body lies along them, or else soon will. */
function fitStreets({ grid, rules }: Position, body: Body): Timetable {
  const along = (orientation: number): Timetable =>
    new Timetable(layStreets(grid, orientation)).read(body, rules);
  let best = along(0);
  for (let orientation = 1; orientation < ORIENTATIONS && best.lawfulAt > 0; orientation++) {
    const other = along(orientation);
    if (other.lawfulAt < best.lawfulAt) best = other;
  }
  return best;
}
