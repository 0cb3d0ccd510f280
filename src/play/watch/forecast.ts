import { createRandom } from '../../base/random.ts';
import { greedy } from '../../bots/greedy.ts';
import type { Cell } from '../../engine/board/grid.ts';
import { Events } from '../../engine/core/events.ts';
import { advance, type Game } from '../../engine/core/game.ts';
import type { Bot, Player } from '../../engine/core/player.ts';
import { copyPosition, type Position } from '../../engine/core/position.ts';

/** In widths plus heights of the board. A bot that is going round in circles has shown it by then. */
const HORIZON = 2;

/**
 * The path that a bot will take to the food, found by letting a second player of its kind play a copy of
 * the position. For a bot without memory or chance, alone with food that lies still, it is exact.
 * Otherwise it is a guess: rivals are taken to be greedy, and chance is not the real game's.
 */
export class Forecast {
  readonly #seat: number;
  readonly #players: readonly Player[];
  readonly #ahead: Game;
  #path: Cell[] = [];
  /** The real game's step that the path starts from. */
  #from = -1;
  #isComplete = false;

  constructor(bot: Bot, position: Position, seat: number) {
    const random = createRandom(seat);
    this.#seat = seat;
    this.#players = position.snakes.map((snake) => (snake.seat === seat ? bot : greedy)(random));
    const turns = new Int32Array(position.snakes.length);
    this.#ahead = { seed: seat, random, position: copyPosition(position), turns };
  }

  /** As much of the path as there is time to find. The next call carries on from there. */
  pathFrom(position: Position, hasTime: () => boolean): readonly Cell[] {
    if (this.#stillHolds(position)) {
      this.#path = this.#path.slice(position.steps - this.#from);
    } else {
      copyPosition(position, this.#ahead.position);
      this.#path = [];
      this.#isComplete = false;
    }
    this.#from = position.steps;

    const longest = HORIZON * (position.grid.width + position.grid.height);
    while (!this.#isComplete && this.#path.length < longest && hasTime()) this.#extend();
    return this.#path;
  }

  #stillHolds({ rules, steps, snakes, hasUpkeep }: Position): boolean {
    const taken = steps - this.#from;
    if (taken === 0) return true;
    const isForeseeable = this.#from >= 0 && rules.mode === 'solo' && rules.prize === 'still' && !hasUpkeep;
    return isForeseeable && taken < this.#path.length && this.#path[taken - 1] === snakes[0].head;
  }

  #extend(): void {
    const { position } = this.#ahead;
    advance(this.#ahead, this.#players);
    const { head, events } = position.snakes[this.#seat];
    if (events & Events.moved) this.#path.push(head);
    this.#isComplete = !(events & Events.moved) || position.lastMeal === position.steps || !!position.end;
  }
}
