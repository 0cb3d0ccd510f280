import { InputError } from '../../base/errors.ts';
import { reachable } from '../../engine/board/flood-fill.ts';
import { type Cell, gridOf } from '../../engine/board/grid.ts';
import type { GameMap } from '../../engine/maps/map.ts';
import { cornerStarts, fitToMap } from '../../engine/maps/starts.ts';
import { count } from '../words.ts';

/** What a map's author should know about it. */
export interface MapAnalysis {
  /** Where four snakes would start, marked or not. */
  readonly starts: readonly Cell[];
  /** 1 for each free cell that seat 1 cannot reach. */
  readonly sealed: Uint8Array;
  /** Empty if all is well. */
  readonly warning: string;
}

export function analyseMap(map: GameMap): MapAnalysis {
  const grid = gridOf(map, false);
  try {
    const starts = fitToMap(cornerStarts(grid), grid, map).map(({ cell }) => cell);
    const sealed = reachable(grid, map.walls, [starts[0]]).map(
      (reached, cell) => +!(reached || map.walls[cell]),
    );
    const cells = sealed.reduce((sum, isSealed) => sum + isSealed, 0);
    const apart = starts.findIndex((cell) => sealed[cell]);
    if (apart >= 0)
      return { starts, sealed, warning: `Starts 1 and ${apart + 1} are sealed off from each other.` };
    return { starts, sealed, warning: cells ? `${count(cells, 'sealed-off cell')} will count as wall.` : '' };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { starts: map.starts, sealed: new Uint8Array(grid.area), warning: `${error.message}.` };
  }
}
