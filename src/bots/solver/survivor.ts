import { nextRandom, type Random } from '../../base/random.ts';
import { DIRECTIONS, type Direction } from '../../engine/board/direction.ts';
import { type Cell, type Grid, NOWHERE, neighbour } from '../../engine/board/grid.ts';
import { isBlocked, isNeck } from '../../engine/core/body.ts';
import { FREE, type Position, SNAKE, type Snake } from '../../engine/core/position.ts';
import { type Body, bodyAfter, headOf, markOpenings } from './body.ts';

const NEVER = 2 ** 30;

/** Meals that a way out should leave time for, since food may fall in its path. */
const SPARE_MEALS = 1;

/** What each free side counts against a cell, in steps of its way out. Hugging things wastes less room. */
const EXPOSURE = 0.3;

/**
 * Plays where there are no streets: among walls, or other snakes. It keeps a way out, which is a way to a part of
 * its own trail that has just been left, because from there it can go round for ever.
 */
export class Survivor {
  readonly #random: Random;
  readonly #opensAt: Int32Array;
  /** For each cell, the step in which the last flood got there, or -1. */
  readonly #reachedIn: Int32Array;
  readonly #cameFrom: Int32Array;
  /** The cells that the last flood got to. */
  #room = 0;

  constructor({ area }: Grid, random: Random) {
    this.#random = random;
    this.#opensAt = new Int32Array(area);
    this.#reachedIn = new Int32Array(area);
    this.#cameFrom = new Int32Array(area);
  }

  /** The way to the food if it has a way out from there, or else one step. Empty when it is boxed in. */
  route(position: Position, snake: Snake, body: Body): Cell[] {
    const fetch = this.#wayTo(position, snake, body, (cell) => cell === position.prize.cell);
    if (fetch.length > 0) {
      const fed = bodyAfter(position, body, fetch);
      if (fed.cells.length - snake.length >= position.freeCells) return fetch;
      if (this.#wayOut(position, snake, fed, SPARE_MEALS) > 0) return fetch;
    }
    return this.#bideTime(position, snake, body);
  }

  #bideTime(position: Position, snake: Snake, body: Body): Cell[] {
    const { grid, cells } = position;
    let best: Cell[] = [];
    let bestWorth = -Infinity;
    for (const direction of DIRECTIONS) {
      const cell = neighbour(grid, snake.head, direction);
      if (isBlocked(position, snake, cell) || isNeck(position, snake, direction)) continue;
      const moved = bodyAfter(position, body, [cell]);
      const spare = this.#wayOut(position, snake, moved, SPARE_MEALS);
      const wayOut = spare || this.#wayOut(position, snake, moved, 0);
      const openSides = DIRECTIONS.filter((side) => cells[neighbour(grid, cell, side)] === FREE).length;
      // Chance keeps changing its shape, until the food is safe to fetch.
      const liking = nextRandom(this.#random) - EXPOSURE * openSides;
      // A way out with time to spare, or else any, and the longer the better; failing that, the most room.
      const worth = liking + (wayOut > 0 ? (spare ? 4 : 2) * grid.area + wayOut : this.#room);
      if (worth > bestWorth) [best, bestWorth] = [[cell], worth];
    }
    return best;
  }

  /** The length of a body's way out, or 0, with time for some meals. */
  #wayOut(position: Position, snake: Snake, { cells, growth }: Body, meals: number): number {
    const grown = { cells, growth: growth + meals * position.rules.growth };
    return this.#wayTo(position, snake, grown, (cell) => this.#opensAt[cell] > 0).length;
  }

  /** Floods the board, in which the body's cells open as its tail leaves them, until it meets a goal. */
  #wayTo(position: Position, snake: Snake, body: Body, isGoal: (cell: Cell) => boolean): Cell[] {
    const { grid, cells, prize, rules } = position;
    const [opensAt, reachedIn] = [this.#opensAt, this.#reachedIn.fill(-1)];
    for (let cell = 0; cell < grid.area; cell++) {
      opensAt[cell] = cells[cell] === FREE || cells[cell] === SNAKE + snake.seat ? 0 : NEVER;
    }
    markOpenings(body, rules, opensAt);

    const frontier = [headOf(body)];
    reachedIn[frontier[0]] = 0;
    for (const cell of frontier) {
      for (let direction = 0 as Direction; direction < 4; direction++) {
        const next = neighbour(grid, cell, direction);
        if (next === NOWHERE || reachedIn[next] >= 0 || reachedIn[cell] + 1 < opensAt[next]) continue;
        reachedIn[next] = reachedIn[cell] + 1;
        this.#cameFrom[next] = cell;
        if (isGoal(next)) return this.#retrace(next);
        // A meal on the way would hold up the tail.
        if (next !== prize.cell) frontier.push(next);
      }
    }
    this.#room = frontier.length;
    return [];
  }

  #retrace(end: Cell): Cell[] {
    const route: Cell[] = [];
    for (let cell = end; this.#reachedIn[cell] > 0; cell = this.#cameFrom[cell]) route.push(cell);
    return route.reverse();
  }
}
