import { DIRECTIONS } from '../../../../engine/board/direction.ts';
import { NOWHERE, neighbour } from '../../../../engine/board/grid.ts';
import { isNeck } from '../../../../engine/core/body.ts';
import type { Position } from '../../../../engine/core/position.ts';
import { type Brush, disc } from '../brush.ts';
import { centreOf, type Scene } from '../scene.ts';

const RADIUS = 0.3;
const TICK = 'M-.15 .01L-.04 .12L.16 -.11';
const CROSS = 'M-.12 -.12L.12 .12M-.12 .12L.12 -.12';

/** A tick beside a head for each move that survives, and a cross for each that loses by force, but for the border and its neck. */
export function paintVerdict(
  brush: Brush,
  position: Position,
  { seat, losesIn }: NonNullable<Scene['verdict']>,
): void {
  const { context, palette } = brush;
  const snake = position.snakes[seat];
  for (const move of DIRECTIONS) {
    const isSafe = losesIn[move] === null;
    const cell = neighbour(position.grid, snake.head, move);
    if (cell === NOWHERE || (!isSafe && isNeck(position, snake, move))) continue;
    context.save();
    context.translate(...centreOf(position, cell));
    disc(brush, 0, 0, RADIUS + 0.05, palette.board);
    disc(brush, 0, 0, RADIUS, isSafe ? palette.solo : palette.ink);
    context.strokeStyle = palette.board;
    context.lineWidth = 0.08;
    context.lineCap = context.lineJoin = 'round';
    context.stroke(new Path2D(isSafe ? TICK : CROSS));
    context.restore();
  }
}
