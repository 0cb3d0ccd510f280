import { lengthOf, type Position } from '../../../engine/core/position.ts';
import { printable } from '../../output.ts';
import { boardExtent, drawBoard } from '../../terminal/game/board.ts';
import { positionBoard } from '../../terminal/game/tiles.ts';
import { Screen } from '../../terminal/screen.ts';

/** The terminal's board under a line of scores, as lines of coloured text. */
export function boardText(position: Position, names: readonly string[]): string {
  const { rules, snakes, grid, steps } = position;
  const extent = boardExtent(grid, true);
  const screen = new Screen(extent, true);
  drawBoard(screen, positionBoard(position, undefined, names), { ...extent, left: 0, top: 0, isWide: true });
  const scores =
    rules.mode === 'solo'
      ? [`Score ${snakes[0].score}`]
      : snakes.map((snake) => `${printable(names[snake.seat])} ${lengthOf(position, snake)}`);
  return `${[`Step ${steps}`, ...scores].join('  ')}\n${screen.toText()}`;
}
