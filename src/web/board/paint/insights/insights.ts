import type { Insight } from '../../../../bots/insight.ts';
import { DX, DY } from '../../../../engine/board/direction.ts';
import { type Cell, directionTo, NOWHERE } from '../../../../engine/board/grid.ts';
import { FREE, type Position } from '../../../../engine/core/position.ts';
import { slimeIn } from '../../../../play/watch/bot-insights.ts';
import type { Brush } from '../brush.ts';
import type { Scene } from '../scene.ts';
import { paintPlan } from './plan.ts';
import { paintTerritory } from './territory.ts';

/** In smaller cells a line through every one of them is only a haze. */
const CYCLE_PIXELS = 4;

/** What the bots are planning, on the floor of the board. `insights` go by seat. */
export function paintInsights(brush: Brush, scene: Scene, insights: readonly Insight[]): void {
  const { position } = scene;
  // Each of these covers the whole board, so a second one would only blot out the first.
  const territory = insights.find((insight) => insight.territory)?.territory;
  const cycle = insights.find((insight) => insight.cycle)?.cycle;
  const slime = slimeIn(insights);

  brush.context.save();
  if (territory) paintTerritory(brush, position, territory);
  if (cycle && brush.cellPixels >= CYCLE_PIXELS) paintCycle(brush, position, cycle);
  if (slime) paintSlime(brush, position, slime);
  insights.forEach(({ plan }, seat) => {
    if (plan?.length) paintPlan(brush, scene, seat, plan);
  });
  brush.context.restore();
}

/** Each free cell's slime, as a grey bar. */
function paintSlime(
  { context, palette }: Brush,
  { grid, cells }: Position,
  slime: (cell: Cell) => number,
): void {
  context.fillStyle = palette.slime;
  context.globalAlpha = 0.55;
  for (let cell = 0; cell < grid.area; cell++) {
    const height = 0.8 * Math.min(1, slime(cell));
    if (height > 0.03 && cells[cell] === FREE)
      context.fillRect(grid.x[cell] + 0.3, grid.y[cell] + 0.9 - height, 0.4, height);
  }
}

/** Rectangles on whole pixels, which cost far less than a stroke with thousands of corners. */
function paintCycle({ context, palette }: Brush, { grid, cells }: Position, cycle: ArrayLike<Cell>): void {
  const { a, b } = context.getTransform();
  const scale = Math.hypot(a, b);
  const width = Math.max(1, Math.round(scale / 14)) / scale;
  const inset = Math.floor((scale * (1 - width)) / 2) / scale;
  const link = (x: number, y: number, dx: number, dy: number): void =>
    context.fillRect(
      x + inset + (dx > 0 ? width : dx),
      y + inset + (dy > 0 ? width : dy),
      dx ? 1 : width,
      dy ? 1 : width,
    );

  context.fillStyle = palette.slime;
  context.globalAlpha = 0.35;
  for (let cell = 0; cell < grid.area; cell++) {
    const next = cycle[cell];
    if (next === NOWHERE || (cells[cell] !== FREE && cells[next] !== FREE)) continue;
    const way = directionTo(grid, cell, next);
    const [dx, dy] = [DX[way], DY[way]];
    link(grid.x[cell], grid.y[cell], dx, dy);
    if (next !== cell + dx + dy * grid.width) link(grid.x[next] - dx, grid.y[next] - dy, dx, dy);
  }
}
