import type { TimedPlayer, Turn } from '../../engine/core/player.ts';
import type { Position } from '../../engine/core/position.ts';
import type { Insight, InspectablePlayer } from '../insight.ts';
import { EngineBoard } from './arena/engine-board.ts';
import { MoveOrder } from './arena/move-order.ts';
import { ArenaSearch, type Choice } from './arena/search.ts';
import type { SearchBoard } from './arena/search-board.ts';
import { territoryOf } from './arena/territory.ts';
import { DuelBoard, isStandardDuel } from './duel/duel-board.ts';
import { unpackWeights } from './duel/packing.ts';
import { PACKED_WEIGHTS } from './duel/weights.ts';

/** The work that a move takes when no clock is given: a few milliseconds. */
const WORK_PER_MOVE = 750_000;

// A search runs to its end before the next begins and keeps nothing, so all players share its memory.
let duelBoard: DuelBoard | undefined;
let shortOrder: MoveOrder | undefined;
let longOrder: MoveOrder | undefined;

/** The hunter where snakes move together. It takes each position afresh, so its seat and its rivals may change. */
export class ArenaPlayer implements InspectablePlayer, TimedPlayer {
  #choice: Choice | undefined;
  /** The steps that had been played when the choice was made. */
  #chosenAt = 0;

  turn(position: Position, seat: number): Turn {
    shortOrder ??= new MoveOrder(1 << 13);
    return this.#choose(position, seat, shortOrder, (work) => work < WORK_PER_MOVE);
  }

  turnInTime(position: Position, seat: number, hasTime: () => boolean): Turn {
    longOrder ??= new MoveOrder(1 << 18);
    return this.#choose(position, seat, longOrder, () => hasTime());
  }

  insight(position: Position, seat: number): Insight {
    const { grid, snakes, steps } = position;
    const shares = territoryOf(grid);
    shares.compute(position, Infinity);
    const territory = new Int8Array(grid.area).map((_, cell) => shares.ownerOf(cell));
    const plan = this.#choice?.plan ?? [];
    if (steps === this.#chosenAt) return { territory, plan };
    const isOnPlan = snakes[seat].lives > 0 && snakes[seat].head === plan[0];
    return { territory, plan: isOnPlan ? plan.slice(1) : [] };
  }

  #choose(position: Position, seat: number, order: MoveOrder, mayGoOn: (work: number) => boolean): Turn {
    this.#choice = new ArenaSearch(boardFor(position, seat), order, mayGoOn).choose();
    this.#chosenAt = position.steps;
    return this.#choice.move;
  }
}

function boardFor(position: Position, seat: number): SearchBoard {
  if (!isStandardDuel(position)) return new EngineBoard(position, seat);
  duelBoard ??= new DuelBoard(unpackWeights(PACKED_WEIGHTS));
  return duelBoard.load(position, seat);
}
