import { type Cell, distance } from '../../engine/board/grid.ts';
import type { Position } from '../../engine/core/position.ts';
import { BeamSearch } from './beam-search.ts';
import { type Body, headOf } from './body.ts';
import { buildDirectedGrid, ORIENTATIONS } from './directed-grid.ts';
import { cycleThrough, followCycle } from './hamiltonian-cycle.ts';
import { Occupancy } from './occupancy.ts';
import { ShapeCost } from './shape-cost.ts';

/** Enough for a path to every cell on a 30x30 board, and little enough to fit in a frame or two on any. */
const NODE_BUDGET = 30_000;

/** Finds routes to the food on a board without walls, after which the body lies along a Hamiltonian cycle. */
export class CyclePlanner {
  readonly #occupancy: Occupancy;
  readonly #shape: ShapeCost;
  readonly #search: BeamSearch;

  constructor(position: Position, body: Body) {
    const mayDelayMeal = position.rules.prize === 'still';
    this.#occupancy = bestOrientation(position, body);
    this.#shape = new ShapeCost(position.grid, this.#occupancy);
    this.#search = new BeamSearch(this.#occupancy, this.#shape, {
      mayDelayMeal,
      nodeBudget: mayDelayMeal ? NODE_BUDGET : 0,
    });
  }

  /** Empty only for a body that was not valid to begin with. */
  route({ rules, grid, prize, freeCells }: Position, body: Body): Cell[] {
    const head = headOf(body);
    // After the last bite there is nothing to be safe for.
    if (freeCells === 1 && distance(grid, head, prize.cell) === 1) return [prize.cell];

    const { graph, validAt } = this.#occupancy.read(body, rules);
    this.#shape.setLength(body.cells.length);
    const route = this.#search.route(head, prize.cell);
    if (route.length > 0 || validAt > 0) return route;
    return followCycle(cycleThrough(graph, body.cells, prize.cell), head, prize.cell);
  }

  /** The Hamiltonian cycle that makes a body safe, if it is valid. */
  cycleThrough({ rules, prize }: Position, body: Body): Int32Array | undefined {
    const { graph, validAt } = this.#occupancy.read(body, rules);
    return validAt === 0 ? cycleThrough(graph, body.cells, prize.cell) : undefined;
  }
}

/** Orients the graph so that the body follows its edges, or else soon will. */
function bestOrientation({ grid, rules }: Position, body: Body): Occupancy {
  const along = (orientation: number): Occupancy =>
    new Occupancy(buildDirectedGrid(grid, orientation)).read(body, rules);
  let best = along(0);
  for (let orientation = 1; orientation < ORIENTATIONS && best.validAt > 0; orientation++) {
    const other = along(orientation);
    if (other.validAt < best.validAt) best = other;
  }
  return best;
}
