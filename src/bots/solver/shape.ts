import { type Grid, NOWHERE } from '../../engine/board/grid.ts';
import { type Exit, OUTSIDE } from './streets.ts';
import type { Timetable } from './timetable.ts';

/**
 * What a kind of move costs later, in steps, on an empty, a half-full and a full board. They were fitted by playing
 * games from seed 100,001 on with each nudged at random, and moving each the way that took fewer steps.
 */
const COSTS = {
  /** Into a place that the walk has not been in. Each is one more that a later walk must go round. */
  newBlock: [1, 1.4, 1.2],
  newJunction: [0.5, 1.8, 1.5],
  outside: [1.9, 1.5, 1.2],
  /** Back through a gate that the walk came by. */
  backToBlock: [-0.1, -1.5, -0.1],
  backToJunction: [-0.1, -1.8, -1],
  /** Back through a gate that the body came by, times the share of the body that is still to leave it. */
  huggingBlock: [-2, -4, -2.1],
  huggingJunction: [-2.1, -4.5, -3.2],
  /** Along the rim, where a move enters no place. */
  rim: [0.2, -1.2, 1.3],
  /** Any move, times how near the middle it is. A body across the middle parts the board. */
  middle: [2, 0.1, 0.1],
};

type Costs = Record<keyof typeof COSTS, number>;

/** Judges how much a move leaves the body in the way of later meals. */
export class Shape {
  readonly #timetable: Timetable;
  /** For each cell, from 0 in a corner to 1 in the middle. */
  readonly #centrality: Float32Array;
  #length = 1;
  #costs = costsAt(0);

  constructor({ width, height, area, x, y }: Grid, timetable: Timetable) {
    const offCentre = (place: number, side: number): number => ((2 * place + 1) / side - 1) ** 2;
    this.#timetable = timetable;
    this.#centrality = Float32Array.from(
      { length: area },
      (_, cell) => 1 - (offCentre(x[cell], width) + offCentre(y[cell], height)) / 2,
    );
  }

  setLength(length: number): void {
    this.#length = length;
    this.#costs = costsAt(length / this.#centrality.length);
  }

  messOf(exit: Exit, step: number, turnsBack: boolean): number {
    const cell = this.#timetable.streets.leadsTo[exit];
    return this.#costs.middle * this.#centrality[cell] + this.#costOfEntering(exit, step, turnsBack);
  }

  #costOfEntering(exit: Exit, step: number, turnsBack: boolean): number {
    const { streets, clearAt, leftBy } = this.#timetable;
    const costs = this.#costs;
    const place = streets.enters[exit];
    const isBlock = (exit & 1) === 1;
    if (place === NOWHERE) return costs.rim;
    if (turnsBack) return isBlock ? costs.backToBlock : costs.backToJunction;

    const entering = isBlock ? costs.newBlock : place === OUTSIDE ? costs.outside : costs.newJunction;
    if (clearAt[place] <= step || leftBy[place] !== streets.gates[exit]) return entering;
    const hugging = isBlock ? costs.huggingBlock : costs.huggingJunction;
    return entering + (hugging * (clearAt[place] - step)) / this.#length;
  }
}

function costsAt(fullness: number): Costs {
  const between = ([empty, half, full]: number[]): number =>
    half + ((fullness < 0.5 ? empty : full) - half) * Math.abs(2 * fullness - 1);
  return Object.fromEntries(Object.entries(COSTS).map(([kind, costs]) => [kind, between(costs)])) as Costs;
}
