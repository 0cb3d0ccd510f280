import { ACTIONS } from '../../actions.ts';

/** Among a place's moves: its game has ended, and the next begins. */
export const GAME_OVER = ACTIONS;

/** What brings a game under way back from a checkpoint. */
export interface GameLog {
  /** How many games came before it in its place. */
  readonly round: number;
  /** The networks' actions, step by step. Bots need only be asked again. */
  readonly moves: Uint8Array;
}

/** Follows the games in one place from their moves, since the games themselves may be on another thread. */
export class MoveLog implements GameLog {
  round: number;
  #length: number;
  #bytes: Uint8Array;

  constructor(round = 0, moves: Uint8Array = new Uint8Array()) {
    this.round = round;
    this.#length = moves.length;
    this.#bytes = moves.slice();
  }

  get moves(): Uint8Array {
    return this.#bytes.slice(0, this.#length);
  }

  add(moves: readonly number[]): void {
    if (this.#length + moves.length > this.#bytes.length) {
      const longer = new Uint8Array(2 * (this.#length + moves.length));
      longer.set(this.#bytes);
      this.#bytes = longer;
    }
    for (const move of moves) {
      if (move === GAME_OVER) [this.round, this.#length] = [this.round + 1, 0];
      else this.#bytes[this.#length++] = move;
    }
  }
}
