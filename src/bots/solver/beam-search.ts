import { type Cell, NOWHERE } from '../../engine/board/grid.ts';
import { type Edge, measureDistancesTo } from './directed-grid.ts';
import type { Occupancy } from './occupancy.ts';
import type { ShapeCost } from './shape-cost.ts';

/** A path from the head, as its last step. */
interface Path {
  readonly parent: Path | null;
  readonly edge: Edge;
  readonly cell: Cell;
  /** The first step in which it may eat and leave a valid body. */
  readonly earliestMeal: number;
  /** The steps that the shape in which it leaves the body is likely to cost later. */
  readonly shapeCost: number;
  /** Its shape cost plus the soonest step in which it could eat. */
  readonly cost: number;
  /** A bit for each region and gate that it has been through. */
  visited: Int32Array;
  /** How many of the paths that extend it still need `visited`. */
  children: number;
}

export interface SearchOptions {
  /** About how many steps of paths to try before narrowing down to the best few. */
  readonly nodeBudget: number;
  /** Whether the food will stay where it is, so that a path may make the body invalid until the meal. */
  readonly mayDelayMeal: boolean;
}

/** How many steps later than the first path to the food one with a better shape may arrive. */
const MAX_EXTRA_STEPS = 16;

const MIN_BEAM_WIDTH = 4;

/** Extends paths along every edge at once, a step at a time, and keeps the best one that ends in each cell. */
export class BeamSearch {
  readonly #occupancy: Occupancy;
  readonly #shape: ShapeCost;
  readonly #options: SearchOptions;
  readonly #stepsToFood: Int32Array;
  /** For each cell, where in the next step's beam the path that ends there might be. */
  readonly #beamIndex: Int32Array;
  readonly #spareSets: Int32Array[] = [];

  constructor(occupancy: Occupancy, shape: ShapeCost, options: SearchOptions) {
    this.#occupancy = occupancy;
    this.#shape = shape;
    this.#options = options;
    this.#stepsToFood = new Int32Array(occupancy.opensAt.length);
    this.#beamIndex = new Int32Array(occupancy.opensAt.length);
  }

  /** The cells on a path to the food that leaves the body valid. Empty if it finds none. */
  route(head: Cell, food: Cell): Cell[] {
    measureDistancesTo(this.#occupancy.graph, food, this.#stepsToFood);
    let beam = [this.#rootPath(head)];
    let best: Path | null = null;
    let deadline = this.#beamIndex.length;
    for (let step = 1; beam.length > 0; step++) {
      const next: Path[] = [];
      for (const path of beam) {
        for (let edge = 2 * path.cell; edge < 2 * path.cell + 2; edge++) {
          const longer = this.#extend(path, edge, step, deadline);
          if (longer === null) continue;
          if (longer.cell !== food) this.#addToBeam(longer, next);
          else if (longer.earliestMeal <= step && (best === null || longer.cost < best.cost)) {
            best = longer;
            deadline = Math.min(deadline, step + MAX_EXTRA_STEPS);
          }
        }
      }
      keepBest(next, Math.max(MIN_BEAM_WIDTH, Math.floor(this.#options.nodeBudget / step)));
      this.#passOnVisited(beam, next);
      beam = next;
    }
    return cellsOf(best);
  }

  #rootPath(head: Cell): Path {
    const { graph, validAt } = this.#occupancy;
    const visited = this.#spareSet().fill(0);
    add(visited, graph.regions[2 * head]);
    add(visited, graph.regions[2 * head + 1]);
    return {
      parent: null,
      edge: NOWHERE,
      cell: head,
      earliestMeal: validAt,
      shapeCost: 0,
      cost: 0,
      visited,
      children: 0,
    };
  }

  #extend(path: Path, edge: Edge, step: number, deadline: number): Path | null {
    const occupancy = this.#occupancy;
    const { leadsTo, enters, gates } = occupancy.graph;
    const cell = leadsTo[edge];
    if (cell === NOWHERE || step < occupancy.opensAt[cell]) return null;

    const region = enters[edge];
    const turnsBack = region !== NOWHERE && has(path.visited, region);
    if (turnsBack && !has(path.visited, gates[edge])) return null;

    const earliestMeal = turnsBack
      ? path.earliestMeal
      : Math.max(path.earliestMeal, occupancy.earliestMealAfter(edge));
    const soonest = Math.max(step + this.#stepsToFood[cell], earliestMeal);
    if (soonest > deadline || (earliestMeal > step && !this.#options.mayDelayMeal)) return null;

    const shapeCost = path.shapeCost + this.#shape.costOf(edge, step, turnsBack);
    return {
      parent: path,
      edge,
      cell,
      earliestMeal,
      shapeCost,
      cost: soonest + shapeCost,
      visited: path.visited,
      children: 0,
    };
  }

  #addToBeam(path: Path, beam: Path[]): void {
    const index = this.#beamIndex[path.cell];
    if (index >= beam.length || beam[index].cell !== path.cell)
      this.#beamIndex[path.cell] = beam.push(path) - 1;
    else if (path.cost < beam[index].cost) beam[index] = path;
  }

  /** Gives each new path its own `visited`. Copies are slow, so only a path that forks makes one. */
  #passOnVisited(beam: readonly Path[], next: readonly Path[]): void {
    const { enters, gates } = this.#occupancy.graph;
    for (const { parent } of next) if (parent) parent.children++;
    for (const { children, visited } of beam) if (children === 0) this.#spareSets.push(visited);
    for (const path of next) {
      if (path.parent && --path.parent.children > 0) {
        path.visited = this.#spareSet();
        path.visited.set(path.parent.visited);
      }
      if (enters[path.edge] === NOWHERE) continue;
      add(path.visited, enters[path.edge]);
      add(path.visited, gates[path.edge]);
    }
  }

  #spareSet(): Int32Array {
    return this.#spareSets.pop() ?? new Int32Array(Math.ceil(this.#occupancy.graph.regionAndGateCount / 32));
  }
}

function keepBest(beam: Path[], count: number): void {
  if (beam.length > count) beam.sort((a, b) => a.cost - b.cost).length = count;
}

function cellsOf(last: Path | null): Cell[] {
  const cells: Cell[] = [];
  for (let path = last; path?.parent; path = path.parent) cells.push(path.cell);
  return cells.reverse();
}

function has(set: Int32Array, member: number): boolean {
  return (set[member >> 5] & (1 << member)) !== 0;
}

function add(set: Int32Array, member: number): void {
  set[member >> 5] |= 1 << member;
}
