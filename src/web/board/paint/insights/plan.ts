import { DX, DY } from '../../../../engine/board/direction.ts';
import { type Cell, directionTo, distance, type Grid } from '../../../../engine/board/grid.ts';
import { Events } from '../../../../engine/core/events.ts';
import { SEAT_PATTERNS } from '../../../../views/palette.ts';
import { type Brush, disc } from '../brush.ts';
import { colourOf, type Scene } from '../scene.ts';

/** In a battle each plan's line echoes its snake's pattern. Dashes and gaps are in cells. */
const DASHES = { dots: [0, 1 / 3], number: [0.3, 0.3], plain: [], bands: [0.2, 0.3], stripe: [0.7, 0.3] };

/** A line from a snake's head through the cells that it means to enter, with a dot where it ends. */
export function paintPlan(brush: Brush, scene: Scene, seat: number, plan: readonly Cell[]): void {
  const { context, palette, cellPixels } = brush;
  const { position, progress } = scene;
  const { grid, rules, snakes } = position;
  const { head, heading, events } = snakes[seat];
  const colour = colourOf(position, seat, palette);
  // Traced from the far end, so that the dashes lie still while the snake moves.
  const cells = [head, ...plan].reverse();
  const lag = events & Events.moved ? 1 - progress : 0;

  trace(context, grid, cells);
  context.lineTo(grid.x[head] + 0.5 - lag * DX[heading], grid.y[head] + 0.5 - lag * DY[heading]);
  context.globalAlpha = 1;
  context.strokeStyle = colour;
  context.lineWidth = Math.max(0.14, 1.5 / cellPixels);
  context.lineCap = context.lineJoin = 'round';
  context.setLineDash(rules.mode === 'battle' ? DASHES[SEAT_PATTERNS[seat]] : []);
  context.stroke();
  disc(brush, grid.x[cells[0]] + 0.5, grid.y[cells[0]] + 0.5, 1.4 * context.lineWidth, colour);
}

function trace(context: CanvasRenderingContext2D, grid: Grid, [first, ...rest]: readonly Cell[]): void {
  const { x, y } = grid;
  let from = first;
  context.beginPath();
  context.moveTo(x[from] + 0.5, y[from] + 0.5);
  for (const cell of rest) {
    if (distance(grid, from, cell) !== 1) {
      // The snake swaps ends here, or goes through a portal.
      context.moveTo(x[cell] + 0.5, y[cell] + 0.5);
    } else if (Math.abs(x[cell] - x[from]) + Math.abs(y[cell] - y[from]) > 1) {
      // Out over one border, and in over the other.
      const way = directionTo(grid, from, cell);
      context.lineTo(x[from] + 0.5 + DX[way], y[from] + 0.5 + DY[way]);
      context.moveTo(x[cell] + 0.5 - DX[way], y[cell] + 0.5 - DY[way]);
    }
    context.lineTo(x[cell] + 0.5, y[cell] + 0.5);
    from = cell;
  }
}
