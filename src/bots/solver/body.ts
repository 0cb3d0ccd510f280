import type { Cell } from '../../engine/board/grid.ts';
import { bodyOf, tailOpensIn } from '../../engine/core/body.ts';
import { hasFood, type Position, type Snake } from '../../engine/core/position.ts';
import type { Rules } from '../../engine/rules/rules.ts';

/** A snake as it is, or as it would be. */
export interface Body {
  /** Tail first. */
  readonly cells: readonly Cell[];
  /** The steps for which the tail stays where it is. */
  readonly growth: number;
}

export function currentBody(position: Position, snake: Snake): Body {
  return { cells: bodyOf(position, snake).reverse(), growth: snake.growth };
}

export function headOf({ cells }: Body): Cell {
  return cells[cells.length - 1];
}

/** A body at the end of a route, of which only the last cell may be the food. */
export function bodyAfter(position: Position, body: Body, route: readonly Cell[]): Body {
  const eats = hasFood(position, route[route.length - 1]);
  const hungrySteps = eats ? route.length - 1 : route.length;
  const grown = Math.min(body.growth, hungrySteps);
  return {
    cells: body.cells.concat(route).slice(hungrySteps - grown),
    growth: body.growth - grown + (eats ? position.rules.growth - 1 : 0),
  };
}

/** Writes for each cell of a body the first step, counting from 1, in which the head may enter it. */
export function markOpenings({ cells, growth }: Body, rules: Rules, opensAt: Int32Array): void {
  const delay = tailOpensIn(rules, growth);
  for (let index = 0; index < cells.length; index++) opensAt[cells[index]] = index + delay;
  // Even where the neck is the tail, the head cannot turn back into it.
  if (cells.length === 2) opensAt[cells[0]] = Math.max(delay, 2);
}
