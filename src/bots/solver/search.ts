import { type Cell, NOWHERE } from '../../engine/board/grid.ts';
import type { Shape } from './shape.ts';
import { type Exit, measureWaysTo } from './streets.ts';
import type { Timetable } from './timetable.ts';

/** A way from the head, as its last step. */
interface Walk {
  readonly before: Walk | null;
  readonly exit: Exit;
  readonly cell: Cell;
  /** The step before which it must not eat. */
  readonly debt: number;
  /** How untidy it leaves the body, in steps that this is likely to cost later. */
  readonly mess: number;
  /** Its mess, and the soonest that it could eat. */
  readonly cost: number;
  /** A bit for each place and gate that it has been through. */
  seen: Int32Array;
  /** How many of the walks that go on from it still need `seen`. */
  heirs: number;
}

export interface Effort {
  /** About how many steps of walks to try before narrowing down to the best few. */
  readonly work: number;
  /** Whether the food will stay where it is, so that a walk may run into debt on the way. */
  readonly mayOwe: boolean;
}

/** How many steps later than the first way to the food a tidier one may arrive. */
const PATIENCE = 16;

const FEWEST_WALKS = 4;

/** Sends walks down every street at once, a step at a time, and keeps the best one that is in each cell. */
export class Search {
  readonly #timetable: Timetable;
  readonly #shape: Shape;
  readonly #effort: Effort;
  readonly #stepsToFood: Int32Array;
  /** For each cell, where among the next step's walks the one that is there might be. */
  readonly #claims: Int32Array;
  readonly #spareSets: Int32Array[] = [];

  constructor(timetable: Timetable, shape: Shape, effort: Effort) {
    this.#timetable = timetable;
    this.#shape = shape;
    this.#effort = effort;
    this.#stepsToFood = new Int32Array(timetable.opensAt.length);
    this.#claims = new Int32Array(timetable.opensAt.length);
  }

  /** The cells on a way to the food that leaves the body lawful. Empty if it finds none. */
  route(head: Cell, food: Cell): Cell[] {
    measureWaysTo(this.#timetable.streets, food, this.#stepsToFood);
    let walks = [this.#setOut(head)];
    let best: Walk | null = null;
    let deadline = this.#claims.length;
    for (let step = 1; walks.length > 0; step++) {
      const next: Walk[] = [];
      for (const walk of walks) {
        for (let exit = 2 * walk.cell; exit < 2 * walk.cell + 2; exit++) {
          const longer = this.#extend(walk, exit, step, deadline);
          if (longer === null) continue;
          if (longer.cell !== food) this.#claim(longer, next);
          else if (longer.debt <= step && (best === null || longer.cost < best.cost)) {
            best = longer;
            deadline = Math.min(deadline, step + PATIENCE);
          }
        }
      }
      keepBest(next, Math.max(FEWEST_WALKS, Math.floor(this.#effort.work / step)));
      this.#handDown(walks, next);
      walks = next;
    }
    return cellsOf(best);
  }

  #setOut(head: Cell): Walk {
    const { streets, lawfulAt } = this.#timetable;
    const seen = this.#spareSet().fill(0);
    add(seen, streets.places[2 * head]);
    add(seen, streets.places[2 * head + 1]);
    return { before: null, exit: NOWHERE, cell: head, debt: lawfulAt, mess: 0, cost: 0, seen, heirs: 0 };
  }

  #extend(walk: Walk, exit: Exit, step: number, deadline: number): Walk | null {
    const timetable = this.#timetable;
    const { leadsTo, enters, gates } = timetable.streets;
    const cell = leadsTo[exit];
    if (cell === NOWHERE || step < timetable.opensAt[cell]) return null;

    const place = enters[exit];
    const turnsBack = place !== NOWHERE && has(walk.seen, place);
    if (turnsBack && !has(walk.seen, gates[exit])) return null;

    const debt = turnsBack ? walk.debt : Math.max(walk.debt, timetable.debtOf(exit));
    const soonest = Math.max(step + this.#stepsToFood[cell], debt);
    if (soonest > deadline || (debt > step && !this.#effort.mayOwe)) return null;

    const mess = walk.mess + this.#shape.messOf(exit, step, turnsBack);
    return { before: walk, exit, cell, debt, mess, cost: soonest + mess, seen: walk.seen, heirs: 0 };
  }

  #claim(walk: Walk, walks: Walk[]): void {
    const index = this.#claims[walk.cell];
    if (index >= walks.length || walks[index].cell !== walk.cell)
      this.#claims[walk.cell] = walks.push(walk) - 1;
    else if (walk.cost < walks[index].cost) walks[index] = walk;
  }

  /** Gives each new walk its own `seen`. Copies are dear, so only a walk that forks makes one. */
  #handDown(walks: readonly Walk[], next: readonly Walk[]): void {
    const { enters, gates } = this.#timetable.streets;
    for (const { before } of next) if (before) before.heirs++;
    for (const { heirs, seen } of walks) if (heirs === 0) this.#spareSets.push(seen);
    for (const walk of next) {
      if (walk.before && --walk.before.heirs > 0) {
        walk.seen = this.#spareSet();
        walk.seen.set(walk.before.seen);
      }
      if (enters[walk.exit] === NOWHERE) continue;
      add(walk.seen, enters[walk.exit]);
      add(walk.seen, gates[walk.exit]);
    }
  }

  #spareSet(): Int32Array {
    return this.#spareSets.pop() ?? new Int32Array(Math.ceil(this.#timetable.streets.placeAndGateCount / 32));
  }
}

function keepBest(walks: Walk[], count: number): void {
  if (walks.length > count) walks.sort((a, b) => a.cost - b.cost).length = count;
}

function cellsOf(last: Walk | null): Cell[] {
  const cells: Cell[] = [];
  for (let walk = last; walk?.before; walk = walk.before) cells.push(walk.cell);
  return cells.reverse();
}

function has(set: Int32Array, member: number): boolean {
  return (set[member >> 5] & (1 << member)) !== 0;
}

function add(set: Int32Array, member: number): void {
  set[member >> 5] |= 1 << member;
}
