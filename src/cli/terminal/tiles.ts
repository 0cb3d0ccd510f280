import type { Cell } from '../../engine/board/grid.ts';
import { headingOfTail } from '../../engine/core/body.ts';
import { Events } from '../../engine/core/events.ts';
import { type Position, SHIELD, SNAKE, type Snake, WALL } from '../../engine/core/position.ts';
import { BONUS_LABELS, bonusesOf } from '../../play/words.ts';
import type { Board, Tile } from './board.ts';
import { COLOURS } from './colours.ts';

/** By direction. */
const HEADS = ['/\\', '\\/', '<:', ':>'];

/** By seat, so that snakes can be told apart without colour. */
export const BODIES: readonly string[] = ['oo', '  ', '||', '=='];

export const WALL_TILE: Tile = {
  text: '▒▒',
  style: { ink: COLOURS.wall, paper: COLOURS.wall },
  dot: COLOURS.wall,
};
const SHIELD_TILE: Tile = { text: '[]', style: { ink: COLOURS.shield, bold: true }, dot: COLOURS.shield };

/** A position as tiles. `slime`, from 0 to 1 for each cell, shows on the ground. */
export function positionBoard(position: Position, slime?: (cell: Cell) => number): Board {
  return {
    size: position.grid,
    wrap: position.grid.wrap,
    tileAt(cell) {
      const content = position.cells[cell];
      if (content >= SNAKE) return sectionTile(position, position.snakes[content - SNAKE], cell);
      if (content === WALL) return WALL_TILE;
      if (content === SHIELD) return SHIELD_TILE;
      return cell === position.prize.cell ? prizeTile(position) : slimeTile(slime?.(cell) ?? 0);
    },
  };
}

function sectionTile(position: Position, snake: Snake, cell: Cell): Tile {
  const isSolo = position.rules.mode === 'solo';
  const { body, head } = isSolo ? COLOURS.solo : COLOURS.seats[snake.seat];
  const solid = (text: string, ink: number): Tile => ({
    text,
    style: { ink, paper: COLOURS.board, inverse: true },
    dot: ink,
  });
  if (cell === snake.head) {
    return { ...solid(snake.events & Events.blocked ? 'xx' : HEADS[snake.heading], head), marks: ['"', '„'] };
  }
  if (cell === snake.tail && snake.doubleHead > 0) return solid(HEADS[headingOfTail(position, snake)], head);
  return solid(isSolo ? '  ' : BODIES[snake.seat], snake.immortality > 0 ? head : body);
}

function prizeTile({ prize, rules }: Position): Tile {
  const { bonuses } = prize;
  const letters = bonusesOf(prize).map((name) => BONUS_LABELS[name][0]);
  const plain = rules.mode === 'solo' ? COLOURS.food : COLOURS.prize;
  const ink = bonuses ? COLOURS.bonus : plain;
  const text = letters.length === 3 ? '**' : letters.join('').padEnd(2, '!');
  return {
    text: bonuses ? text : '()',
    style: { ink, bold: true, inverse: true },
    dot: ink,
    marks: ['°', 'o'],
  };
}

function slimeTile(level: number): Tile | undefined {
  if (level < 0.05) return undefined;
  const share = Math.min(level, 0.999);
  const bar = '▁▂▃▄▅▆'[Math.floor(share * 6)];
  const dot = COLOURS.slime[Math.floor(share * COLOURS.slime.length)];
  return { text: `${bar} `, style: { ink: COLOURS.slime[3], dim: true }, dot };
}
