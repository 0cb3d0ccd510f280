import { directionNamed } from '../board/direction.ts';
import { type Grid, gridOf } from '../board/grid.ts';
import type { GameMap } from '../maps/map.ts';
import { centreOf, cornerStarts, fitToMap, type Start } from '../maps/starts.ts';
import type { Rules } from './rules.ts';

/** Where each snake starts. `emptyCorner` is the one that nobody takes when there are three. */
export function findStarts(rules: Rules, grid: Grid, emptyCorner: number): Start[] {
  if (rules.mode === 'solo') {
    return fitToMap([{ cell: centreOf(grid), heading: directionNamed(rules.heading) }], grid, rules.map);
  }
  const corners = cornerStarts(grid);
  if (rules.players === 3) corners.splice(emptyCorner, 1);
  return fitToMap(corners.slice(0, rules.players), grid, rules.map);
}

/** Throws unless a map has a start for everyone, whichever corner is left empty. */
export function checkStarts(rules: Rules, map: GameMap): void {
  for (const emptyCorner of rules.players === 3 ? [0, 1, 2, 3] : [0]) {
    findStarts(rules, gridOf(map, rules.wrap), emptyCorner);
  }
}
