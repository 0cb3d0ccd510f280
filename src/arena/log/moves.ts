// A log has boards but no moves. Those of the living can be read off; a fatal one has to be found.
import { createRandom } from '../../base/random.ts';
import { DIRECTIONS, type Direction, opposite } from '../../engine/board/direction.ts';
import { type Cell, directionTo, neighbour } from '../../engine/board/grid.ts';
import { bodyOf } from '../../engine/core/body.ts';
import { Events } from '../../engine/core/events.ts';
import { copyPosition, foodsOf, lengthOf, type Position, type Snake } from '../../engine/core/position.ts';
import type { Snapshot } from '../../engine/core/snapshot.ts';
import { step } from '../../engine/core/step.ts';
import type { ScriptedSnake } from '../../engine/replay/script.ts';

/** What a log says of the board after a step. */
export interface Outcome {
  /** By seat; undefined for one that is out. */
  readonly snakes: readonly (Snapshot['snakes'][number] | undefined)[];
  readonly food: readonly Cell[];
  /** By seat, where the log gives one away. */
  readonly fatalMoves: readonly (Direction | undefined)[];
}

export interface Explanation {
  /** By seat. */
  readonly moves: readonly Direction[];
  readonly unknown: readonly ScriptedSnake['unknown'][];
}

interface Trial {
  readonly moves: readonly Direction[];
  /** How badly it fits the log; 0 at best. */
  readonly misfit: number;
  readonly deaths: readonly string[];
}

/** The board must fit. Below that, a fatal move that the log gives away outweighs any food that went missing. */
const WEIGHTS = { snake: 1e6, move: 1e3, food: 1 };

/** Snakes that die in one step. */
const MOST_TRIED_IN_FULL = 7;

/** The moves that best explain an outcome. If none leads to it, these do not either. */
export function explain(position: Position, outcome: Outcome): Explanation {
  // Turning back is fatal and harms no one else, so it is the first guess for a snake that died.
  const moves = position.snakes.map(({ seat, head, heading }) => {
    const next = outcome.snakes[seat]?.body[0];
    return next === undefined
      ? (outcome.fatalMoves[seat] ?? opposite(heading))
      : directionTo(position.grid, head, next);
  });
  const dying = position.snakes
    .filter(({ seat, lives }) => lives > 0 && !outcome.snakes[seat])
    .map(({ seat }) => seat);
  if (dying.length === 0) return { moves, unknown: [] };

  // All 4^16 would be too many, so in a crowd the guess is improved a few moves at a time.
  const most = dying.length <= MOST_TRIED_IN_FULL ? dying.length : 3;
  const scratch = copyPosition(position);
  let best = tryMoves(position, moves, outcome, scratch);
  for (;;) {
    const trials = variationsOf(best.moves, dying, most).map((other) =>
      tryMoves(position, other, outcome, scratch),
    );
    const better = trials.reduce((least, trial) => (trial.misfit < least.misfit ? trial : least), best);
    if (better === best) return { moves: best.moves, unknown: doubtsOf(best, trials) };
    best = better;
  }
}

/** Every way to change the moves of up to `most` of these seats. */
function variationsOf(moves: readonly Direction[], seats: readonly number[], most: number): Direction[][] {
  if (most === 0) return [];
  return seats.flatMap((seat, index) =>
    DIRECTIONS.filter((move) => move !== moves[seat]).flatMap((move) => {
      const changed = moves.with(seat, move);
      return [changed, ...variationsOf(changed, seats.slice(index + 1), most - 1)];
    }),
  );
}

function tryMoves(
  position: Position,
  moves: readonly Direction[],
  outcome: Outcome,
  scratch: Position,
): Trial {
  const next = copyPosition(position, scratch);
  step(next, moves, createRandom(0));
  let misfit = 0;
  for (const snake of next.snakes) {
    const move = moves[snake.seat];
    if (differenceOf(next, snake, outcome)) misfit += WEIGHTS.snake;
    if (snake.events & Events.died && move !== (outcome.fatalMoves[snake.seat] ?? move))
      misfit += WEIGHTS.move;
  }
  const eaten = position.snakes
    .filter(({ seat }) => next.snakes[seat].events & Events.ate)
    .map(({ seat, head }) => neighbour(position.grid, head, moves[seat]));
  const missing = foodsOf(position).filter((cell) => !eaten.includes(cell) && !outcome.food.includes(cell));
  // Under the official constrictor rules food goes every turn, eaten or not.
  if (!position.rules.constrictor) misfit += WEIGHTS.food * missing.length;
  return { moves, misfit, deaths: next.snakes.map(({ cause, culprit }) => `${cause} ${culprit}`) };
}

function doubtsOf(best: Trial, trials: readonly Trial[]): Explanation['unknown'] {
  const equals = trials.filter(({ misfit }) => misfit === best.misfit);
  return best.moves.map((move, seat) => {
    if (equals.some(({ deaths }) => deaths[seat] !== best.deaths[seat])) return 'cause';
    return equals.some(({ moves }) => moves[seat] !== move) ? 'move' : undefined;
  });
}

/** How a snake differs from the log's, as the end of a sentence about it. */
export function differenceOf(
  position: Position,
  snake: Snake,
  { snakes }: Pick<Outcome, 'snakes'>,
): string | undefined {
  const logged = snakes[snake.seat];
  if (!logged) return snake.lives > 0 ? 'is gone, but no move would put it out' : undefined;
  if (snake.lives === 0) return 'is on the board, but should be out';
  const length = lengthOf(position, snake);
  if (logged.body.length !== length) return `has length ${logged.body.length}, but should have ${length}`;
  const body = bodyOf(position, snake);
  if (logged.body.some((cell, index) => cell !== (body[index] ?? snake.tail)))
    return 'lies where no move would take it';
  if (logged.health !== snake.health) return `has health ${logged.health}, but should have ${snake.health}`;
  return undefined;
}
