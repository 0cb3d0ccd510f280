import { NOWHERE } from '../engine/board/grid.ts';
import { bodyOf } from '../engine/core/body.ts';
import type { Position } from '../engine/core/position.ts';
import { createFrame, type Frame, fillRect } from '../pixels/frame.ts';
import { drawTinyText } from '../pixels/tiny-text.ts';

const LEFT = 3;
const TOP = 8;
const PANEL = 78;

/** A neuro game as the badge shows it, pixel for pixel: firmware/badge/src/screen.c, with 1 for lit. */
export function drawOled(position: Position, best: number, isPerson = false): Frame {
  const { grid, prize, snakes } = position;
  const { x, y } = grid;
  const [snake] = snakes;
  const frame = createFrame(128, 64);
  /** Cells are two pixels apart. */
  const light = (column: number, row: number, width = 1, height = 1): void =>
    fillRect(frame, LEFT + column - (width >> 1), TOP + row - (height >> 1), width, height, 1);

  fillRect(frame, LEFT - 3, TOP - 3, 2 * grid.width + 5, 2 * grid.height + 5, 1);
  fillRect(frame, LEFT - 2, TOP - 2, 2 * grid.width + 3, 2 * grid.height + 3, 0);
  bodyOf(position, snake).forEach((cell, index, body) => {
    const ahead = body[index - 1] ?? cell;
    light(2 * x[cell], 2 * y[cell]);
    light(x[cell] + x[ahead], y[cell] + y[ahead]);
  });
  light(2 * x[snake.head], 2 * y[snake.head], 3, 3);
  if (prize.cell !== NOWHERE) {
    light(2 * x[prize.cell], 2 * y[prize.cell], 3, 1);
    light(2 * x[prize.cell], 2 * y[prize.cell], 1, 3);
  }

  drawTinyText(frame, PANEL, 5, 'SCORE', 1);
  drawTinyText(frame, PANEL, 12, `${snake.score}`, 1, 3);
  drawTinyText(frame, PANEL, 31, 'BEST', 1);
  drawTinyText(frame, PANEL, 38, `${best}`, 1, 2);
  drawTinyText(frame, PANEL, 53, isPerson ? 'YOU' : 'NET', 1);
  return frame;
}
