import { createRandom } from '../../../base/random.ts';
import { type Direction, UP } from '../../../engine/board/direction.ts';
import { type Cell, distance, NOWHERE, neighbour } from '../../../engine/board/grid.ts';
import { isBlocked } from '../../../engine/core/body.ts';
import { Events } from '../../../engine/core/events.ts';
import {
  copyPosition,
  createPosition,
  hasFood,
  isFree,
  lengthOf,
  type Position,
  type Snake,
} from '../../../engine/core/position.ts';
import { step } from '../../../engine/core/step.ts';
import type { Rules } from '../../../engine/rules/rules.ts';
import { evaluate, MAX_TERRITORY_CELLS } from './evaluation.ts';
import { type Outcome, Outcomes, type SearchBoard, type Side } from './search-board.ts';
import { type ArenaTerritory, territoryOf } from './territory.ts';

/** The work of a step: for each snake, each cell shared out as territory, and each cell copied. */
const SNAKE_COST = 300;
const TERRITORY_CELL_COST = 15;
const COPIED_CELL_COST = 0.25;

/** A rival farther off than this, the most that 11x11 allows, is not worth searching. */
const MAX_RIVAL_DISTANCE = 20;
/** For this many steps, any snake that could win a head-on meeting is expected to. For longer, no move looks safe. */
const WARY_PLIES = 2;
/** What putting a meal off by a step costs. Without it, later would always do. */
const DELAY_PENALTY = 0.03;

/** Any game in which snakes move together, played ahead by the engine's own step. The nearest rival replies. */
export class EngineBoard implements SearchBoard {
  readonly stepCost: number;
  /** Low, because the search is a pessimist: two hunters would each see the other ahead, and meet head-on. */
  readonly drawValue = -4;
  readonly #seat: number;
  /** Where food and hazards will appear is a guess, and not one to act on, so under these none do. */
  readonly #rules: Rules;
  readonly #random = createRandom(0);
  readonly #territory: ArenaTerritory;
  readonly #rivalCount: number;
  readonly #turns: Int32Array;
  /** By ply. */
  readonly #positions: Position[];
  readonly #delays = [0];

  constructor(position: Position, seat: number) {
    const { rules, grid, snakes } = position;
    this.#seat = seat;
    this.#rules = { ...rules, foods: 0, foodChance: 0, hazardEvery: 0 };
    this.#territory = territoryOf(grid);
    this.#rivalCount = snakes.filter(({ lives }) => lives > 0).length - 1;
    this.#turns = new Int32Array(snakes.length);
    this.#positions = [position];
    this.stepCost = Math.ceil(
      SNAKE_COST * snakes.length +
        TERRITORY_CELL_COST * Math.min(grid.area, MAX_TERRITORY_CELLS) +
        COPIED_CELL_COST * grid.area,
    );
  }

  moves(ply: number, side: Side): number {
    const position = this.#positions[ply];
    const snake = this.#snakeOf(position, side);
    let moves = 0;
    for (let direction = 0 as Direction; snake && direction < 4; direction++) {
      if (!isBlocked(position, snake, neighbour(position.grid, snake.head, direction)))
        moves |= 1 << direction;
    }
    return moves;
  }

  headAt(ply: number, side: Side): Cell {
    return this.#snakeOf(this.#positions[ply], side)?.head ?? NOWHERE;
  }

  play(ply: number, move: Direction, reply: Direction): Outcome {
    const position = this.#positions[ply];
    const { grid, snakes } = position;
    const snake = snakes[this.#seat];
    const rival = this.#snakeOf(position, 1);
    const target = neighbour(grid, snake.head, move);
    for (const other of snakes) {
      if (other === snake || other === rival) this.#turns[other.seat] = other === snake ? move : reply;
      else if (other.lives > 0) {
        const attacks = ply < WARY_PLIES && lengthOf(position, other) >= lengthOf(position, snake);
        this.#turns[other.seat] = bystanderMove(position, other, target, attacks);
      }
    }
    this.#positions[ply + 1] ??= createPosition(
      this.#rules,
      grid,
      snakes.map((each) => ({ ...each })),
    );
    const next = copyPosition(position, this.#positions[ply + 1]);
    step(next, this.#turns, this.#random);
    this.#delays[ply + 1] = this.#delays[ply] + (next.snakes[this.#seat].events & Events.ate ? ply : 0);
    return this.#outcomeOf(next);
  }

  evaluate(ply: number): number {
    const value = evaluate(this.#positions[ply], this.#seat, this.#rivalCount, this.#territory);
    return value - DELAY_PENALTY * this.#delays[ply];
  }

  #outcomeOf({ snakes, end, winner }: Position): Outcome {
    if (end === null) return snakes[this.#seat].lives > 0 ? Outcomes.open : Outcomes.lost;
    if (winner === this.#seat) return Outcomes.won;
    return winner === null && this.#rivalCount > 0 ? Outcomes.drawn : Outcomes.lost;
  }

  #snakeOf({ grid, snakes }: Position, side: Side): Snake | undefined {
    const snake = snakes[this.#seat];
    if (side === 0) return snake;
    let nearest: Snake | undefined;
    let least = MAX_RIVAL_DISTANCE + 1;
    for (const rival of snakes) {
      const away = rival === snake || rival.lives === 0 ? least : distance(grid, snake.head, rival.head);
      if (away < least) {
        nearest = rival;
        least = away;
      }
    }
    return nearest;
  }
}

/** A snake whose moves are not searched keeps to the open and takes food. It meets the searcher only to attack. */
function bystanderMove(position: Position, snake: Snake, contested: Cell, attacks: boolean): Direction {
  const { grid } = position;
  let best: Direction = UP;
  let bestValue = -Infinity;
  for (let direction = 0 as Direction; direction < 4; direction++) {
    const cell = neighbour(grid, snake.head, direction);
    if (isBlocked(position, snake, cell)) continue;
    if (cell === contested && attacks) return direction;
    let value = cell === contested ? -4 : hasFood(position, cell) ? 1.5 : 0;
    for (let side = 0 as Direction; side < 4; side++)
      if (isFree(position, neighbour(grid, cell, side))) value++;
    if (value > bestValue) {
      best = direction;
      bestValue = value;
    }
  }
  return best;
}
