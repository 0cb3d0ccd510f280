import { createRandom, type Random, randomBelow } from '../../base/random.ts';
import type { Direction } from '../../engine/board/direction.ts';
import { type Cell, distance, NOWHERE, neighbour } from '../../engine/board/grid.ts';
import { Events } from '../../engine/core/events.ts';
import { type Player, pressed, STRAIGHT } from '../../engine/core/player.ts';
import { copyPosition, isFree, type Position, type Snake } from '../../engine/core/position.ts';
import { step } from '../../engine/core/step.ts';
import { greedy } from '../greedy.ts';
import { Judge } from './judge.ts';
import { optionsOf } from './options.ts';

/** The work that a move may take, counted in cells surveyed. */
const WORK_IN_A_FIGHT = 25000;
const WORK_ALONE = 5000;
const WORK_OF_A_STEP = 60;
/** Copying this many cells of a board takes as long as surveying one. */
const CELLS_COPIED = 48;

const MAX_DEPTH = 12;
/** A rival farther off than this cannot get in the way within the search. */
const REACH = 8;
/** What putting a meal off by a step costs, in sections. Without it, later would always do. */
const HASTE = 0.1;

/** A way that the game may go, as the snake's own moves. */
export interface Line {
  readonly value: number;
  readonly move: Direction;
  /** Where that move leaves the head. */
  readonly cell: Cell;
  readonly rest: Line | undefined;
}

/** Alpha-beta for one snake against its nearest rival, one step deeper each time until the work is spent. */
export class Search {
  readonly #seat: number;
  readonly #random: Random;
  readonly #judge: Judge;
  /** Stands in for the snakes whose moves are not searched. */
  readonly #bystander: Player;
  /** One for each step ahead. */
  readonly #futures: Position[] = [];
  readonly #turns: Int32Array;
  /** For each step ahead, the move and the reply that last proved best. Trying them first prunes most. */
  readonly #bestMoves: Direction[] = [];
  readonly #bestReplies: Direction[] = [];
  readonly #dice: Random = createRandom(0);
  #luck = 0;
  #rival: number | undefined;
  #depth = 0;
  #workLeft = 0;

  constructor(position: Position, seat: number, random: Random) {
    this.#seat = seat;
    this.#random = random;
    this.#judge = new Judge(position);
    this.#bystander = greedy(random);
    this.#turns = new Int32Array(position.snakes.length);
  }

  bestLine(position: Position): Line {
    this.#judge.prepare(position, this.#seat);
    this.#luck = randomBelow(this.#random, 2 ** 30);
    this.#rival = nearestRival(position, position.snakes[this.#seat]);
    this.#workLeft = this.#rival === undefined ? WORK_ALONE : WORK_IN_A_FIGHT;
    this.#bestMoves[0] = randomBelow(this.#random, 4) as Direction;
    this.#depth = 1;
    let best = this.#chooseMove(position, 0, -Infinity, Infinity);
    while (this.#workLeft > 0 && this.#depth++ < MAX_DEPTH) {
      const deeper = this.#chooseMove(position, 0, -Infinity, Infinity);
      if (deeper.value > -Infinity) best = deeper;
    }
    return best;
  }

  get #isSpent(): boolean {
    return this.#workLeft <= 0 && this.#depth > 1;
  }

  #chooseMove(position: Position, ahead: number, floor: number, ceiling: number): Line {
    const moves = withFirst(optionsOf(position, position.snakes[this.#seat]), this.#bestMoves[ahead]);
    let best: Line = { value: -Infinity, move: moves[0], cell: NOWHERE, rest: undefined };
    for (const move of moves) {
      const line = this.#chooseReply(position, move, ahead, Math.max(floor, best.value), ceiling);
      if (this.#isSpent) break;
      if (line.value > best.value) best = line;
      if (best.value >= ceiling) break;
    }
    this.#bestMoves[ahead] = best.move;
    return best;
  }

  /** The rival is taken to know the move, which errs on the safe side. */
  #chooseReply(position: Position, move: Direction, ahead: number, floor: number, ceiling: number): Line {
    if (this.#rival === undefined || position.snakes[this.#rival].lives === 0) {
      return this.#follow(this.#play(position, move, undefined, ahead), move, ahead, floor, ceiling);
    }
    let worst: Line = { value: Infinity, move, cell: NOWHERE, rest: undefined };
    for (const reply of withFirst(
      optionsOf(position, position.snakes[this.#rival]),
      this.#bestReplies[ahead],
    )) {
      const line = this.#follow(
        this.#play(position, move, reply, ahead),
        move,
        ahead,
        floor,
        Math.min(ceiling, worst.value),
      );
      if (line.value < worst.value) {
        worst = line;
        this.#bestReplies[ahead] = reply;
      }
      if (worst.value <= floor || this.#isSpent) break;
    }
    return worst;
  }

  #follow(future: Position, move: Direction, ahead: number, floor: number, ceiling: number): Line {
    const { head: cell, events } = future.snakes[this.#seat];
    const haste = events & Events.ate ? -HASTE * ahead : 0;
    if (ahead + 1 < this.#depth && future.end === null && !(events & Events.died)) {
      const rest = this.#chooseMove(future, ahead + 1, floor - haste, ceiling - haste);
      return { value: rest.value + haste, move, cell, rest };
    }
    const value = this.#judge.verdict(future, this.#seat) + haste;
    this.#workLeft -= this.#judge.work;
    return { value, move, cell, rest: undefined };
  }

  #play(position: Position, move: Direction, reply: Direction | undefined, ahead: number): Position {
    for (const { seat, lives } of position.snakes) {
      if (seat === this.#seat) this.#turns[seat] = move;
      // As a key press, so that the rival wins a race for a cell as a person would.
      else if (seat === this.#rival && reply !== undefined) this.#turns[seat] = pressed(reply, 1);
      else this.#turns[seat] = lives > 0 ? this.#bystander.turn(position, seat) : STRAIGHT;
    }
    // Every line meets the same luck, so that none wins by a better roll.
    this.#dice.state = this.#luck + ahead;
    this.#futures[ahead] ??= copyPosition(position);
    const future = this.#futures[ahead];
    do step(copyPosition(position, future), this.#turns, this.#dice);
    while (this.#wonToss(position, future));
    // Where the next prize falls is a guess, and not one to act on.
    if (position.prize.cell === NOWHERE || future.lastMeal === future.steps) future.prize.cell = NOWHERE;
    this.#workLeft -= WORK_OF_A_STEP + position.grid.area / CELLS_COPIED;
    return future;
  }

  /** When neither turns, chance says who gets a cell that both want, and that is nothing to count on. */
  #wonToss(before: Position, { snakes, grid }: Position): boolean {
    if (this.#rival === undefined) return false;
    const snake = snakes[this.#seat];
    const rival = snakes[this.#rival];
    return (
      (snake.events & (Events.moved | Events.turned | Events.turnedOver)) === Events.moved &&
      (rival.events & (Events.blocked | Events.turned)) === Events.blocked &&
      isFree(before, snake.head) &&
      neighbour(grid, before.snakes[rival.seat].head, before.snakes[rival.seat].heading) === snake.head
    );
  }
}

function nearestRival({ grid, snakes }: Position, snake: Snake): number | undefined {
  let nearest: number | undefined;
  let least = REACH + 1;
  for (const rival of snakes) {
    if (rival === snake || rival.lives === 0) continue;
    const ends = rival.doubleHead > 0 ? [rival.head, rival.tail] : [rival.head];
    const away = Math.min(...ends.map((end) => distance(grid, snake.head, end)));
    if (away < least) {
      nearest = rival.seat;
      least = away;
    }
  }
  return nearest;
}

function withFirst(moves: Direction[], first: Direction): Direction[] {
  const index = moves.indexOf(first);
  if (index > 0) {
    moves[index] = moves[0];
    moves[0] = first;
  }
  return moves;
}
