// One-way streets: columns run down and up in turn, and rows left and right, so that a cell has two exits.
//
//     o < o < o < o     Each cell is in two places: a block (B), which the streets circle one way,
//     v B ^ g v B ^     and a junction (J), which they circle the other way. All the cells on the rim
//     o > o > o > o     share one junction, the outside. Every move stays in one of its two places
//     v g ^ J v g ^     and leaves the other, through a gate (g).
//     o < o < o < o
//     v B ^ g v B ^     A lawful body enters no place by a second gate. It can always be completed
//     o > o > o > o     to a loop through every cell; docs/bots.md has the proof.
import { type Cell, NOWHERE } from '../../engine/board/grid.ts';
import type { Size } from '../../engine/board/size.ts';

/** A way out of a cell: `2 * cell`, which stays in its block, or `2 * cell + 1`. */
export type Exit = number;

/** A block or a junction. Gates are numbered on from the places, so that one set can hold both. */
export type Place = number;

export const OUTSIDE: Place = 0;

export interface Streets {
  /** For each exit, the cell that it leads to, or `NOWHERE`. */
  readonly leadsTo: Int32Array;
  /** For each exit, the place that it enters, or `NOWHERE` if it stays in both of its own. */
  readonly enters: Int32Array;
  /** For each exit that enters a place, its gate. The way back has the same one. */
  readonly gates: Int32Array;
  /** Two for each cell: its junction, which its first exit leaves, and its block. */
  readonly places: Int32Array;
  /** Two for each cell: the cells that lead to it, or `NOWHERE`. */
  readonly entrances: Int32Array;
  readonly placeCount: number;
  readonly placeAndGateCount: number;
}

/** The streets can be mirrored either way, and turned over their diagonal, which reverses them all. */
export const ORIENTATIONS = 8;

export function layStreets(board: Size, orientation: number): Streets {
  const plan = new Plan(board, orientation);
  const { width, height, evenWidth, evenHeight } = plan;
  for (let y = 0; y < evenHeight; y++) {
    for (let x = 0; x < evenWidth; x++) plan.layCell(x, y);
  }
  // An odd side leaves a line over. The street along that rim, which has no turnings, swerves through it.
  for (let x = 0; x < evenWidth && height > evenHeight; x += 2) {
    plan.swerve([x, height - 2], [x, height - 1], [x + 1, height - 1], [x + 1, height - 2]);
  }
  for (let y = 0; y < evenHeight && width > evenWidth; y += 2) {
    plan.swerve([width - 2, y + 1], [width - 1, y + 1], [width - 1, y], [width - 2, y]);
  }
  // No loop covers a board with two odd sides: this one takes either the corner or the cell diagonally in from it.
  if (width > evenWidth && height > evenHeight) {
    plan.bypass([width - 2, height - 1], [width - 1, height - 1], [width - 1, height - 2]);
  }
  return plan.finish();
}

/** The exit from a cell to another, or `NOWHERE` if that is against the streets. */
export function exitBetween({ leadsTo }: Streets, from: Cell, to: Cell): Exit {
  if (leadsTo[2 * from] === to) return 2 * from;
  return leadsTo[2 * from + 1] === to ? 2 * from + 1 : NOWHERE;
}

/** Fills in the steps from each cell to one, as they would be on an empty board. */
export function measureWaysTo({ entrances }: Streets, goal: Cell, steps: Int32Array): void {
  steps.fill(-1);
  steps[goal] = 0;
  const frontier = [goal];
  for (const cell of frontier) {
    for (let entrance = 2 * cell; entrance < 2 * cell + 2; entrance++) {
      const before = entrances[entrance];
      if (before === NOWHERE || steps[before] >= 0) continue;
      steps[before] = steps[cell] + 1;
      frontier.push(before);
    }
  }
}

type Point = readonly [x: number, y: number];

/** Streets being laid, in coordinates in which any odd line is the last. */
class Plan {
  readonly width: number;
  readonly height: number;
  readonly evenWidth: number;
  readonly evenHeight: number;
  readonly #cellAt: (x: number, y: number) => Cell;
  readonly #placeCount: number;
  readonly #leadsTo: Int32Array;
  readonly #gates: Int32Array;
  readonly #places: Int32Array;

  constructor(board: Size, orientation: number) {
    const [mirrorsX, mirrorsY, transposes] = [orientation & 1, orientation & 2, orientation & 4];
    const onBoard = (x: number, y: number): Cell =>
      (mirrorsY ? board.height - 1 - y : y) * board.width + (mirrorsX ? board.width - 1 - x : x);
    this.#cellAt = transposes ? (x, y) => onBoard(y, x) : onBoard;
    this.width = transposes ? board.height : board.width;
    this.height = transposes ? board.width : board.height;
    this.evenWidth = this.width & ~1;
    this.evenHeight = this.height & ~1;
    this.#placeCount = (this.evenWidth * this.evenHeight) / 2;
    const exits = 2 * board.width * board.height;
    this.#leadsTo = new Int32Array(exits).fill(NOWHERE);
    this.#gates = new Int32Array(exits).fill(NOWHERE);
    this.#places = new Int32Array(exits);
  }

  layCell(x: number, y: number): void {
    const { evenWidth, evenHeight } = this;
    const cell = this.#cellAt(x, y);
    const isOnRim = x === 0 || y === 0 || x === evenWidth - 1 || y === evenHeight - 1;
    this.#places[2 * cell] = isOnRim ? OUTSIDE : ((y + 1) >> 1) * evenWidth + ((x + 1) & ~1);
    this.#places[2 * cell + 1] = (y >> 1) * evenWidth + (x | 1);

    const [nextX, nextY] = [y % 2 === 0 ? x - 1 : x + 1, x % 2 === 0 ? y + 1 : y - 1];
    // The cell at (nextX, nextY) has the same two ways out, and so the same two gates.
    const firstGate = this.#placeCount + ((Math.min(y, nextY) * evenWidth + Math.min(x, nextX)) & ~1);
    const [along, across]: Point[] = [
      [nextX, y],
      [x, nextY],
    ];
    ((x + y) % 2 === 0 ? [across, along] : [along, across]).forEach(([toX, toY], leavesBlock) => {
      if (toX < 0 || toY < 0 || toX >= evenWidth || toY >= evenHeight) return;
      this.#leadsTo[2 * cell + leavesBlock] = this.#cellAt(toX, toY);
      this.#gates[2 * cell + leavesBlock] = firstGate + leavesBlock;
    });
  }

  /** Replaces the street between two cells with one through others. */
  swerve(...points: Point[]): void {
    const cells = points.map(([x, y]) => this.#cellAt(x, y));
    for (let index = 1; index < cells.length; index++) this.#extend(2 * cells[index - 1], cells[index]);
  }

  /** Adds a second way between two cells. */
  bypass(...points: [Point, Point, Point]): void {
    const [from, through, to] = points.map(([x, y]) => this.#cellAt(x, y));
    this.#extend(2 * from + 1, through);
    this.#extend(2 * through, to);
  }

  #extend(exit: Exit, to: Cell): void {
    const from = exit >> 1;
    this.#leadsTo[exit] = to;
    this.#places.copyWithin(2 * to, 2 * from, 2 * from + 2);
  }

  finish(): Streets {
    const [leadsTo, places] = [this.#leadsTo, this.#places];
    const enters = new Int32Array(leadsTo.length).fill(NOWHERE);
    const entrances = enters.slice();
    leadsTo.forEach((to, exit) => {
      if (to === NOWHERE) return;
      const place = places[2 * to + (exit & 1)];
      if (place !== places[exit]) enters[exit] = place;
      entrances[entrances[2 * to] === NOWHERE ? 2 * to : 2 * to + 1] = exit >> 1;
    });
    const placeCount = this.#placeCount;
    return {
      leadsTo,
      enters,
      gates: this.#gates,
      places,
      entrances,
      placeCount,
      placeAndGateCount: 3 * placeCount,
    };
  }
}
