import { DIRECTIONS, type Direction, opposite } from '../../engine/board/direction.ts';
import { type Cell, NOWHERE, neighbour } from '../../engine/board/grid.ts';
import { isBlocked, isNeck } from '../../engine/core/body.ts';
import { type Position, SNAKE, type Snake } from '../../engine/core/position.ts';

/** The moves worth searching, never none: free ones, a swap of heads, and one crash. */
export function candidateMoves(position: Position, snake: Snake): Direction[] {
  const moves: Direction[] = [];
  let crash: Direction | undefined;
  for (const direction of DIRECTIONS) {
    const target = neighbour(position.grid, snake.head, direction);
    if (snake.doubleHead > 0 && direction === opposite(snake.heading)) moves.push(direction);
    else if (isNeck(position, snake, direction)) continue;
    else if (!isBlocked(position, snake, target)) moves.push(direction);
    else if (crash === undefined || !isRival(position, snake, target)) crash = direction;
  }
  if (crash !== undefined && mayWait(position, snake, moves.length)) moves.push(crash);
  return moves;
}

/** Hitting a rival would feed it in vampire mode, so any other crash is as good or better. */
function isRival({ cells }: Position, { seat }: Snake, cell: Cell): boolean {
  return cell !== NOWHERE && cells[cell] >= SNAKE && cells[cell] !== SNAKE + seat;
}

/** Standing still costs an immortal nothing, and a few sections may be cheaper than the only way on. */
function mayWait({ rules }: Position, snake: Snake, moveCount: number): boolean {
  return moveCount === 0 || snake.immortality > 0 || (moveCount === 1 && rules.crash === 'shrink');
}
