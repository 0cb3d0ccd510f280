import type { Size } from '../../../engine/board/size.ts';
import type { Palette } from '../../../views/palette.ts';

/** Below this many device pixels a cell, a chequer of single cells only shimmers. */
const MIN_CHEQUER_PIXELS = 8;

/** Paints what never moves: the chequered floor and the walls. */
export function paintGround(
  context: CanvasRenderingContext2D,
  { width, height }: Size,
  isWall: (cell: number) => boolean,
  scale: number,
  palette: Palette,
): void {
  context.setTransform(scale, 0, 0, scale, 0, 0);
  context.fillStyle = palette.board;
  context.fillRect(0, 0, width, height);

  const square = Math.ceil(MIN_CHEQUER_PIXELS / scale);
  context.fillStyle = palette.chequer;
  for (let row = 0; row * square < height; row++) {
    for (let x = (row % 2) * square; x < width; x += 2 * square)
      context.fillRect(x, row * square, square, square);
  }

  const wallAt = (x: number, y: number): boolean =>
    x < 0 || x >= width || y < 0 || y >= height || isWall(y * width + x);
  context.fillStyle = palette.wall;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (!wallAt(x, y)) continue;
      // A corner is rounded only where no other wall meets it.
      const corner = (dx: number, dy: number): number => (wallAt(x + dx, y) || wallAt(x, y + dy) ? 0 : 0.25);
      context.beginPath();
      context.roundRect(x, y, 1, 1, [corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1)]);
      context.fill();
    }
  }
}
