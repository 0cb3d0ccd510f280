import type { Direction } from '../../../engine/board/direction.ts';
import type { Cell } from '../../../engine/board/grid.ts';
import type { Side } from './search-board.ts';

/** Cells of a larger board share their history. */
const HISTORY_CELLS = 256;

/** The key of the line that a move leads to. Bodies record their past, so different lines seldom meet again. */
export function keyAfter(key: number, move: Direction): number {
  const mixed = Math.imul(key + move + 1, 0x2c9277b5);
  // 30 bits stay a small integer, which calls pass without allocating.
  return (mixed ^ (mixed >>> 15)) & 0x3fff_ffff;
}

/** Remembers which moves proved best. Alpha-beta prunes most when it tries those first. */
export class MoveOrder {
  /** A hash table of the best move after each line: the key, with the move in the lowest two bits. */
  readonly #bestMoves: Int32Array;
  /** How deep each of those was searched. Two lines that share a slot leave it to the deeper. */
  readonly #depths: Uint8Array;
  /** The history heuristic: for each side, cell and direction, how much that move has been best. */
  readonly #history = new Int32Array(2 * HISTORY_CELLS * 4);

  /** `size` is a power of two. */
  constructor(size: number) {
    this.#bestMoves = new Int32Array(size);
    this.#depths = new Uint8Array(size);
  }

  clear(): void {
    this.#bestMoves.fill(0);
    this.#depths.fill(0);
    this.#history.fill(0);
  }

  /** The move that was best after a line, or -1. */
  bestAfter(key: number): Direction | -1 {
    const entry = this.#bestMoves[key & (this.#bestMoves.length - 1)];
    return entry >>> 2 === key ? ((entry & 3) as Direction) : -1;
  }

  /** Of some moves, as bits, the one with the best history. */
  likeliest(moves: number, side: Side, head: Cell): Direction {
    const row = rowOf(side, head);
    let best = 31 - Math.clz32(moves);
    for (let move = best - 1; move >= 0; move--) {
      if (moves & (1 << move) && this.#history[row + move] > this.#history[row + best]) best = move;
    }
    return best as Direction;
  }

  remember(key: number, move: Direction, side: Side, head: Cell, depth: number): void {
    this.#history[rowOf(side, head) + move] += depth;
    const slot = key & (this.#bestMoves.length - 1);
    if (depth < this.#depths[slot]) return;
    this.#bestMoves[slot] = (key << 2) | move;
    this.#depths[slot] = Math.min(depth, 255);
  }
}

function rowOf(side: Side, head: Cell): number {
  return (side * HISTORY_CELLS + (head & (HISTORY_CELLS - 1))) * 4;
}
