import { createRandom, type Random, randomBelow } from '../../base/random.ts';
import { directionNamed } from '../board/direction.ts';
import { type Grid, gridOf } from '../board/grid.ts';
import { emptyMap, type GameMap, MAX_SNAKES } from '../maps/map.ts';
import { stackedStarts } from '../maps/stacked-starts.ts';
import { centreOf, cornerStarts, fitToMap, type Start } from '../maps/starts.ts';
import type { Rules } from './rules.ts';

/** Where each snake starts. */
export function findStarts(rules: Rules, grid: Grid, random: Random): Start[] {
  if (rules.start === 'line')
    return startsInLines(rules, grid, rules.players === 3 ? randomBelow(random, MAX_SNAKES) : 0);
  const starts = stackedStarts(grid, rules.players, random);
  // On a small board some of those places are one and the same.
  const isCrowded = new Set(starts.map(({ cell }) => cell)).size < starts.length;
  return fitToMap(starts, grid, rules.map ?? (isCrowded ? emptyMap(grid) : null));
}

/** Throws unless a map has a start for everyone, whichever corner is left empty. */
export function checkStarts(rules: Rules, map: GameMap): void {
  const grid = gridOf(map, rules.wrap);
  if (rules.start === 'stacked') findStarts(rules, grid, createRandom(0));
  else
    for (const emptyCorner of rules.players === 3 ? [0, 1, 2, 3] : [0])
      startsInLines(rules, grid, emptyCorner);
}

/** `emptyCorner` is the one that nobody takes when there are three. */
function startsInLines(rules: Rules, grid: Grid, emptyCorner: number): Start[] {
  if (rules.mode === 'solo') {
    return fitToMap([{ cell: centreOf(grid), heading: directionNamed(rules.heading) }], grid, rules.map);
  }
  const corners = cornerStarts(grid);
  if (rules.players === 3) corners.splice(emptyCorner, 1);
  return fitToMap(corners.slice(0, rules.players), grid, rules.map);
}
