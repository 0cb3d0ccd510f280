// What the terminal's viewer adds for a game in the arena.
import type { Analysis } from '../../../arena/escape/escape.ts';
import { DIRECTIONS } from '../../../engine/board/direction.ts';
import { type Cell, neighbour } from '../../../engine/board/grid.ts';
import { isBlocked } from '../../../engine/core/body.ts';
import type { Position } from '../../../engine/core/position.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { answerAt, namesOf } from '../../../play/review/words.ts';
import { COLOURS } from '../colours.ts';
import type { Span } from '../screen.ts';
import type { Tile } from './board.ts';

const NAME_COLUMNS = 16;
const MOST_COLUMNS = 76;

const LOSES: Tile = {
  text: '><',
  style: { ink: COLOURS.warning, bold: true },
  dot: COLOURS.warning,
  marks: ['x', 'x'],
};
const SURVIVES: Tile = {
  text: 'ok',
  style: { ink: COLOURS.cursor, bold: true },
  dot: COLOURS.cursor,
  marks: ['+', '+'],
};

/** A mark on each cell that the snake can enter. Walls and bodies speak for themselves. */
export function marksOf(position: Position, { seat, losesIn }: Analysis): Map<Cell, Tile> {
  const snake = position.snakes[seat];
  const marks = new Map<Cell, Tile>();
  for (const move of DIRECTIONS) {
    const cell = neighbour(position.grid, snake.head, move);
    if (!isBlocked(position, snake, cell)) marks.set(cell, losesIn[move] === null ? SURVIVES : LOSES);
  }
  return marks;
}

/** A line for each bot that answered over HTTP: its name and colour, and its latency and shout in a step. */
export function answerLines(replay: Replay, step: number, columns: number): Span[][] {
  const room = Math.min(columns, MOST_COLUMNS) - NAME_COLUMNS - 20;
  return namesOf(replay.result).flatMap((name, seat): Span[][] => {
    const colour = replay.remarks?.[seat]?.colour;
    if (colour === undefined) return [];
    const { latency, shout } = answerAt(replay, seat, step);
    return [
      [
        [`${inColumns(name, NAME_COLUMNS)} `, { ink: COLOURS.seats[seat].body }],
        [colour.padEnd(7), colour ? { ink: nearestInk(colour) } : {}],
        [`${latency === undefined ? '' : `${latency} ms`}  `.padStart(12), { dim: true }],
        inColumns(shout, room),
      ],
    ];
  });
}

function inColumns(text: string, columns: number): string {
  const characters = [...text];
  if (characters.length > columns) return `${characters.slice(0, columns - 1).join('')}…`;
  return text + ' '.repeat(columns - characters.length);
}

/** In the terminal's cube of six reds, greens and blues. */
function nearestInk(colour: string): number {
  const level = (at: number): number => Math.round(Number.parseInt(colour.slice(at, at + 2), 16) / 51);
  return 16 + 36 * level(1) + 6 * level(3) + level(5);
}
