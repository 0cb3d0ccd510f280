import { DIRECTIONS, type Direction, opposite } from '../../engine/board/direction.ts';
import { type Cell, NOWHERE, neighbour } from '../../engine/board/grid.ts';
import { isBlocked, isNeck } from '../../engine/core/body.ts';
import { type Position, SNAKE, type Snake } from '../../engine/core/position.ts';

/** The moves worth a thought, never none: free ones, a swap of heads, and one crash. */
export function optionsOf(position: Position, snake: Snake): Direction[] {
  const options: Direction[] = [];
  let crash: Direction | undefined;
  for (const direction of DIRECTIONS) {
    const target = neighbour(position.grid, snake.head, direction);
    if (snake.doubleHead > 0 && direction === opposite(snake.heading)) options.push(direction);
    else if (isNeck(position, snake, direction)) continue;
    else if (!isBlocked(position, snake, target)) options.push(direction);
    else if (crash === undefined || !isRival(position, snake, target)) crash = direction;
  }
  if (crash !== undefined && mayWait(position, snake, options.length)) options.push(crash);
  return options;
}

/** Hitting a rival would feed it in vampire mode, so any other crash is as good or better. */
function isRival({ cells }: Position, { seat }: Snake, cell: Cell): boolean {
  return cell !== NOWHERE && cells[cell] >= SNAKE && cells[cell] !== SNAKE + seat;
}

/** Standing still costs an immortal nothing, and a few sections may be cheaper than the only way on. */
function mayWait({ rules }: Position, snake: Snake, ways: number): boolean {
  return ways === 0 || snake.immortality > 0 || (ways === 1 && rules.crash === 'shrink');
}
