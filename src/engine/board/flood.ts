import type { Direction } from './direction.ts';
import { type Cell, type Grid, NOWHERE, neighbour } from './grid.ts';

/** A breadth-first search of a board that reuses its memory from one search to the next. */
export class Flood {
  readonly #grid: Grid;
  readonly #frontier: Int32Array;
  readonly #steps: Int32Array;
  /** The search that last saw each cell, which saves clearing them all. */
  readonly #seenBy: Int32Array;
  #searches = 0;

  constructor(grid: Grid) {
    this.#grid = grid;
    this.#frontier = new Int32Array(grid.area);
    this.#steps = new Int32Array(grid.area);
    this.#seenBy = new Int32Array(grid.area);
  }

  /** Counts the cells that can be reached from one without entering a non-zero `blocked` one, up to `enough`. */
  spread(blocked: Uint8Array, from: Cell, enough = Infinity): number {
    const search = ++this.#searches;
    this.#seenBy[from] = search;
    this.#steps[from] = 0;
    this.#frontier[0] = from;
    let found = 1;
    for (let index = 0; index < found && found < enough; index++) {
      const cell = this.#frontier[index];
      for (let direction = 0 as Direction; direction < 4; direction++) {
        const next = neighbour(this.#grid, cell, direction);
        if (next === NOWHERE || blocked[next] || this.#seenBy[next] === search) continue;
        this.#seenBy[next] = search;
        this.#steps[next] = this.#steps[cell] + 1;
        this.#frontier[found++] = next;
      }
    }
    return Math.min(found, enough);
  }

  /** Whether the last search got to a cell. */
  reached(cell: Cell): boolean {
    return cell !== NOWHERE && this.#seenBy[cell] === this.#searches;
  }

  /** Whether any search so far got to a cell. */
  everReached(cell: Cell): boolean {
    return this.#seenBy[cell] > 0;
  }

  /** How far the last search walked to a cell; 0 if it never got there. */
  stepsTo(cell: Cell): number {
    return this.reached(cell) ? this.#steps[cell] : 0;
  }
}
