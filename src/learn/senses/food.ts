import { type Cell, distance, NOWHERE } from '../../engine/board/grid.ts';
import type { Position } from '../../engine/core/position.ts';

/** A network senses one food: the nearest to a head, or `NOWHERE` while there is none. */
export function sensedFood({ grid, prize, extraFood }: Position, head: Cell): Cell {
  let nearest = prize.cell;
  for (let index = 0; index < extraFood.length; index++) {
    const cell = extraFood[index];
    if (nearest === NOWHERE || distance(grid, head, cell) < distance(grid, head, nearest)) nearest = cell;
  }
  return nearest;
}
