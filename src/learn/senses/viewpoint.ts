import { DX, DY } from '../../engine/board/direction.ts';
import type { Cell, Grid } from '../../engine/board/grid.ts';
import type { Snake } from '../../engine/core/position.ts';

/** The board as seen from a head that faces up. */
export class Viewpoint {
  /** The head's column and row, and how far a step ahead goes across and down. */
  x = 0;
  y = 0;
  aheadX = 0;
  aheadY = 0;
  /** Where `locate` last found a cell, in cells from the head. */
  ahead = 0;
  right = 0;

  moveTo(grid: Grid, { head, heading }: Snake): void {
    this.x = grid.x[head];
    this.y = grid.y[head];
    this.aheadX = DX[heading];
    this.aheadY = DY[heading];
  }

  /** Where the board wraps, it goes the shorter way round. */
  locate(grid: Grid, cell: Cell): void {
    let across = grid.x[cell] - this.x;
    let down = grid.y[cell] - this.y;
    if (grid.wrap) {
      across = shorterWay(across, grid.width);
      down = shorterWay(down, grid.height);
    }
    this.ahead = (Math.imul(across, this.aheadX) + Math.imul(down, this.aheadY)) | 0;
    this.right = (Math.imul(down, this.aheadX) - Math.imul(across, this.aheadY)) | 0;
  }

  /** Steps from the head into the border, toward a side: 0 is ahead, and the rest follow clockwise. */
  toBorder({ width, height }: Grid, side: number): number {
    const sign = side < 2 ? 1 : -1;
    const across = Math.imul(sign, side & 1 ? 0 - this.aheadY : this.aheadX);
    const down = Math.imul(sign, side & 1 ? this.aheadX : this.aheadY);
    if (across !== 0) return across > 0 ? width - this.x : this.x + 1;
    return down > 0 ? height - this.y : this.y + 1;
  }
}

function shorterWay(offset: number, side: number): number {
  if (2 * offset > side) return offset - side;
  return 2 * offset < -side ? offset + side : offset;
}
