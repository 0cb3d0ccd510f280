import type { Cell } from '../../../../engine/board/grid.ts';
import { FREE, type Position } from '../../../../engine/core/position.ts';
import { SEAT_PATTERNS } from '../../../../views/palette.ts';
import type { Brush } from '../brush.ts';
import { colourOf } from '../scene.ts';

/** In smaller cells there is no room for a pattern, and the frontier alone parts the territories. */
const PATTERN_PIXELS = 6;

/** Each seat's pattern as a rectangle in a cell: left, top, width and height. */
const MARKS = {
  dots: [0.41, 0.41, 0.18, 0.18],
  plain: undefined,
  number: undefined,
  bands: [0.46, 0.25, 0.08, 0.5],
  stripe: [0.25, 0.46, 0.5, 0.08],
};

/** Tints the cells that each snake reaches first, marks them with its pattern, and draws their frontier. */
export function paintTerritory(brush: Brush, position: Position, territory: ArrayLike<number>): void {
  const { context, palette } = brush;
  for (const { seat, lives } of position.snakes) {
    if (lives === 0) continue;
    context.fillStyle = colourOf(position, seat, palette);
    paintGroundOf(brush, position, territory, seat);
  }
  paintFrontiers(brush, position, territory);
}

function paintGroundOf(
  { context, cellPixels }: Brush,
  { grid, cells }: Position,
  territory: ArrayLike<number>,
  seat: number,
): void {
  const mark = cellPixels >= PATTERN_PIXELS ? MARKS[SEAT_PATTERNS[seat]] : undefined;
  const isOwn = (cell: Cell): boolean => territory[cell] === seat && cells[cell] === FREE;
  for (let y = 0; y < grid.height; y++) {
    for (let x = 0; x < grid.width; x++) {
      const left = x;
      while (x < grid.width && isOwn(y * grid.width + x)) x++;
      if (x === left) continue;
      context.globalAlpha = 0.12;
      context.fillRect(left, y, x - left, 1);
      context.globalAlpha = 0.35;
      for (let column = left; mark && column < x; column++)
        context.fillRect(column + mark[0], y + mark[1], mark[2], mark[3]);
    }
  }
}

function paintFrontiers(
  { context, palette, cellPixels }: Brush,
  { grid, cells }: Position,
  territory: ArrayLike<number>,
): void {
  const width = 1 / cellPixels;
  const isParted = (cell: Cell, other: Cell): boolean =>
    territory[cell] !== territory[other] && cells[cell] === FREE && cells[other] === FREE;
  context.fillStyle = palette.ink;
  context.globalAlpha = 0.35;
  for (let cell = 0; cell < grid.area; cell++) {
    const [x, y] = [grid.x[cell], grid.y[cell]];
    if (x > 0 && isParted(cell, cell - 1)) context.fillRect(x, y, width, 1);
    if (y > 0 && isParted(cell, cell - grid.width)) context.fillRect(x, y, 1, width);
  }
}
