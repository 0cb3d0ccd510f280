import { NOWHERE } from '../../engine/board/grid.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import { type Body, markOpenings } from './body.ts';
import { type DirectedGrid, type Edge, edgeBetween } from './directed-grid.ts';

/** When a body will be out of the way, if it eats nothing until then. */
export class Occupancy {
  readonly graph: DirectedGrid;
  /** For each cell, the first step in which the head may enter it. */
  readonly opensAt: Int32Array;
  /** For each region, the first step in which a meal finds the body gone from there. */
  readonly clearAt: Int32Array;
  /** For each region, the gate by which the body last left it. */
  readonly leftBy: Int32Array;
  /** The first step in which a meal finds that all that is left of the body is valid. 0 if it is now. */
  validAt = 0;

  constructor(graph: DirectedGrid) {
    this.graph = graph;
    this.opensAt = new Int32Array(graph.leadsTo.length / 2);
    this.clearAt = new Int32Array(graph.regionCount);
    this.leftBy = new Int32Array(graph.regionCount);
  }

  read(body: Body, rules: Rules): this {
    const { graph, clearAt, leftBy } = this;
    const { cells, growth } = body;
    markOpenings(body, rules, this.opensAt.fill(0));
    clearAt.fill(0);
    leftBy.fill(NOWHERE);
    this.validAt = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      // The tail stays put in the step of a meal, so a section must have gone in the step before.
      const goneAt = index + growth + 2;
      clearAt[graph.regions[2 * cell]] = clearAt[graph.regions[2 * cell + 1]] = goneAt;
      if (index === cells.length - 1) break;

      const edge = edgeBetween(graph, cell, cells[index + 1]);
      this.validAt = Math.max(this.validAt, edge === NOWHERE ? goneAt : this.earliestMealAfter(edge));
      if (edge !== NOWHERE && graph.enters[edge] !== NOWHERE) leftBy[graph.regions[edge]] = graph.gates[edge];
    }
    return this;
  }

  /** The step before which a snake that takes an edge must not eat, because its body would then be invalid. */
  earliestMealAfter(edge: Edge): number {
    const region = this.graph.enters[edge];
    return region === NOWHERE || this.leftBy[region] === this.graph.gates[edge] ? 0 : this.clearAt[region];
  }
}
