import { type Grid, NOWHERE } from '../../engine/board/grid.ts';
import { type Edge, OUTSIDE } from './directed-grid.ts';
import type { Occupancy } from './occupancy.ts';

/**
 * What a kind of move costs later, in steps, on an empty, a half-full and a full board. They were fitted by playing
 * games from seed 100,001 on with each nudged at random, and moving each the way that took fewer steps.
 */
const COSTS = {
  /** Into a region that the path has not been in. Each is one more that a later path must go round. */
  newBlock: [1, 1.4, 1.2],
  newJunction: [0.5, 1.8, 1.5],
  outside: [1.9, 1.5, 1.2],
  /** Back through a gate that the path came by. */
  backToBlock: [-0.1, -1.5, -0.1],
  backToJunction: [-0.1, -1.8, -1],
  /** Back through a gate that the body came by, times the share of the body that is still to leave it. */
  alongBodyToBlock: [-2, -4, -2.1],
  alongBodyToJunction: [-2.1, -4.5, -3.2],
  /** Along the border, where a move enters no region. */
  border: [0.2, -1.2, 1.3],
  /** Any move, times how near the middle it is. A body across the middle parts the board. */
  middle: [2, 0.1, 0.1],
};

type Costs = Record<keyof typeof COSTS, number>;

/** Estimates how much a move leaves the body in the way of later meals. */
export class ShapeCost {
  readonly #occupancy: Occupancy;
  /** For each cell, from 0 in a corner to 1 in the middle. */
  readonly #centrality: Float32Array;
  #length = 1;
  #costs = costsAt(0);

  constructor({ width, height, area, x, y }: Grid, occupancy: Occupancy) {
    const offCentre = (coordinate: number, side: number): number => ((2 * coordinate + 1) / side - 1) ** 2;
    this.#occupancy = occupancy;
    this.#centrality = Float32Array.from(
      { length: area },
      (_, cell) => 1 - (offCentre(x[cell], width) + offCentre(y[cell], height)) / 2,
    );
  }

  setLength(length: number): void {
    this.#length = length;
    this.#costs = costsAt(length / this.#centrality.length);
  }

  costOf(edge: Edge, step: number, turnsBack: boolean): number {
    const cell = this.#occupancy.graph.leadsTo[edge];
    return this.#costs.middle * this.#centrality[cell] + this.#costOfEntering(edge, step, turnsBack);
  }

  #costOfEntering(edge: Edge, step: number, turnsBack: boolean): number {
    const { graph, clearAt, leftBy } = this.#occupancy;
    const costs = this.#costs;
    const region = graph.enters[edge];
    const isBlock = (edge & 1) === 1;
    if (region === NOWHERE) return costs.border;
    if (turnsBack) return isBlock ? costs.backToBlock : costs.backToJunction;

    const entering = isBlock ? costs.newBlock : region === OUTSIDE ? costs.outside : costs.newJunction;
    if (clearAt[region] <= step || leftBy[region] !== graph.gates[edge]) return entering;
    const alongBody = isBlock ? costs.alongBodyToBlock : costs.alongBodyToJunction;
    return entering + (alongBody * (clearAt[region] - step)) / this.#length;
  }
}

function costsAt(fullness: number): Costs {
  const between = ([empty, half, full]: number[]): number =>
    half + ((fullness < 0.5 ? empty : full) - half) * Math.abs(2 * fullness - 1);
  return Object.fromEntries(Object.entries(COSTS).map(([kind, costs]) => [kind, between(costs)])) as Costs;
}
