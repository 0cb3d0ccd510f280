import { type Random, randomBelow, shuffle } from '../../base/random.ts';
import { DOWN, LEFT, RIGHT, UP } from '../board/direction.ts';
import { cellAt, type Grid } from '../board/grid.ts';
import type { Start } from './starts.ts';

type Point = [x: number, y: number];

/**
 * Up to eight start one cell in from the corners (c) or the middles of the sides (m), and one set fills first.
 * More are spread over the board, a quarter at a time.
 *
 *     c . m . c
 *     m . . . m
 *     c . m . c
 */
export function stackedStarts(grid: Grid, count: number, random: Random): Start[] {
  const points = count <= 8 ? onTheRing(grid, random) : spreadOut(grid, random);
  return points.slice(0, count).map(([x, y]) => {
    const [across, down] = [grid.width - 1 - 2 * x, grid.height - 1 - 2 * y];
    const horizontal = across > 0 ? RIGHT : LEFT;
    const vertical = down > 0 ? DOWN : UP;
    return { cell: cellAt(grid, x, y), heading: Math.abs(across) > Math.abs(down) ? horizontal : vertical };
  });
}

function onTheRing({ width, height }: Grid, random: Random): Point[] {
  const [right, bottom, x, y] = [width - 2, height - 2, (width - 1) >> 1, (height - 1) >> 1];
  const corners = shuffle<Point>(
    [
      [1, 1],
      [1, bottom],
      [right, 1],
      [right, bottom],
    ],
    random,
  );
  const middles = shuffle<Point>(
    [
      [1, y],
      [x, 1],
      [x, bottom],
      [right, y],
    ],
    random,
  );
  return randomBelow(random, 2) === 0 ? [...corners, ...middles] : [...middles, ...corners];
}

function spreadOut({ width, height }: Grid, random: Random): Point[] {
  const lines = (side: number): number[] => [side >> 3, (3 * side) >> 3];
  const quarter = lines(width).flatMap((x) => lines(height).map((y): Point => [x, y]));
  const quarters = shuffle([0, 1, 2, 3], random).map((mirror) =>
    shuffle(
      quarter.map(([x, y]): Point => [mirror & 1 ? width - 1 - x : x, mirror & 2 ? height - 1 - y : y]),
      random,
    ),
  );
  return quarter.flatMap((_, index) => quarters.map((points) => points[index]));
}
