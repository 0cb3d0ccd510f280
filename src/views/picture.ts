import { DX, DY } from '../engine/board/direction.ts';
import { type Cell, directionTo, NOWHERE } from '../engine/board/grid.ts';
import { bodyOf } from '../engine/core/body.ts';
import { type Position, type Snake, WALL } from '../engine/core/position.ts';
import { createFrame, type Frame, fillRect, fillRounded } from '../pixels/frame.ts';
import { CHARACTER_HEIGHT, CHARACTER_WIDTH, drawText } from '../pixels/text.ts';
import { DARK, SEAT_PATTERNS } from './palette.ts';

const { seats, ...named } = DARK;
const NAMES = Object.keys(named);

/** The colours that a picture's pixels index, as 0xRRGGBB. */
export const PICTURE_PALETTE = [...Object.values(named), ...seats].map((hex) =>
  Number.parseInt(hex.slice(1), 16),
);

const colour = (name: keyof typeof named): number => NAMES.indexOf(name);

/** Pictures are about this large, as far as whole-number zoom allows. */
const WIDTH = 560;
const HEIGHT = 420;
const MAX_ZOOM = 48;
const MIN_WIDTH = 240;

const TEXT_ZOOM = 2;
const MARGIN = 8;
const TOP = CHARACTER_HEIGHT * TEXT_ZOOM + 2 * MARGIN;

/** One game's positions as pixels: the scores in a line, and the board below. */
export class Picture {
  readonly frame: Frame;
  readonly #backdrop: Uint8Array;
  readonly #zoom: number;
  readonly #left: number;
  #position: Position;

  constructor(position: Position) {
    const { width, height, area, x, y } = position.grid;
    this.#position = position;
    this.#zoom = Math.max(2, Math.floor(Math.min(WIDTH / width, HEIGHT / height, MAX_ZOOM)));
    const across = width * this.#zoom;
    const down = height * this.#zoom;
    this.frame = createFrame(Math.max(MIN_WIDTH, across) + 2 * MARGIN, TOP + down + MARGIN);
    this.#left = (this.frame.width - across) >> 1;

    fillRect(this.frame, this.#left - 2, TOP - 2, across + 4, down + 4, colour('wall'));
    for (let cell = 0; cell < area; cell++) {
      const ground = (x[cell] + y[cell]) % 2 ? 'chequer' : 'board';
      this.#square(cell, 0, 0, colour(position.cells[cell] === WALL ? 'wall' : ground));
    }
    this.#backdrop = this.frame.pixels.slice();
  }

  draw(position: Position): Frame {
    const { prize, shield, snakes, rules } = position;
    this.#position = position;
    this.frame.pixels.set(this.#backdrop);
    if (shield.cell !== NOWHERE) this.#square(shield.cell, 0, 0.2, colour('shield'));
    if (prize.cell !== NOWHERE) {
      this.#square(prize.cell, 0.12, 0.5, colour(rules.mode === 'solo' ? 'food' : 'prize'));
      if (prize.bonuses) this.#square(prize.cell, 0.34, 0, colour('board'));
    }
    for (const snake of snakes) {
      const paint = rules.mode === 'solo' ? colour('solo') : NAMES.length + snake.seat;
      const label = rules.mode === 'solo' ? `Score ${snake.score}` : `${snake.seat + 1}:${snake.length}`;
      const column = Math.min(this.frame.width / snakes.length, 8 * CHARACTER_WIDTH * TEXT_ZOOM);
      drawText(this.frame, MARGIN + Math.floor(snake.seat * column), MARGIN, label, paint, TEXT_ZOOM);
      if (snake.length > 0) this.#snake(snake, paint);
    }
    return this.frame;
  }

  #snake(snake: Snake, paint: number): void {
    const { grid, rules } = this.#position;
    const body = bodyOf(this.#position, snake);
    const pattern = rules.mode === 'solo' ? 'plain' : SEAT_PATTERNS[snake.seat];
    body.forEach((cell, index) => {
      this.#square(cell, 0.1, 0.4, paint);
      if (index > 0) this.#join(cell, body[index - 1], 0.1, paint);
    });
    body.forEach((cell, index) => {
      if (index === 0) return;
      if (pattern === 'dots') this.#square(cell, 0.36, 0.5, colour('board'));
      if (pattern === 'bands' && index % 2 === 0) this.#square(cell, 0.22, 0, colour('board'));
      if (pattern === 'stripe' && index > 1) this.#join(cell, body[index - 1], 0.42, colour('board'));
    });
    this.#eyes(snake.head, snake.heading);
    if (snake.doubleHead > 0 && snake.length > 1) {
      this.#eyes(snake.tail, directionTo(grid, body[body.length - 2], snake.tail));
    }
  }

  /** Fills from the middle of each of two neighbours to their shared edge, which may be the border. */
  #join(first: Cell, second: Cell, inset: number, paint: number): void {
    const gap = Math.floor(this.#zoom * inset);
    const half = this.#zoom >> 1;
    const span = (delta: number): [start: number, length: number] => {
      if (delta === 0) return [gap, this.#zoom - 2 * gap];
      return delta < 0 ? [0, half] : [half, this.#zoom - half];
    };
    for (const [from, to] of [
      [first, second],
      [second, first],
    ]) {
      const direction = directionTo(this.#position.grid, from, to);
      const [left, top] = this.#corner(from);
      const [[x, width], [y, height]] = [span(DX[direction]), span(DY[direction])];
      fillRect(this.frame, left + x, top + y, width, height, paint);
    }
  }

  #eyes(cell: Cell, heading: number): void {
    if (this.#zoom < 6) {
      this.#square(cell, 0, 0, colour('ink'));
      return;
    }
    const side = Math.round(this.#zoom / 6);
    const [left, top] = this.#corner(cell);
    const offset = (along: number, aside: number): number =>
      Math.round((this.#zoom - side) / 2 + this.#zoom * (along * 0.1 + aside * 0.18));
    for (const eye of [-1, 1]) {
      const [x, y] = [offset(DX[heading], DY[heading] * eye), offset(DY[heading], DX[heading] * eye)];
      fillRect(this.frame, left + x, top + y, side, side, colour('board'));
    }
  }

  /** `inset` is a share of the cell, and `rounding` a share of what is left. */
  #square(cell: Cell, inset: number, rounding: number, paint: number): void {
    const gap = Math.floor(this.#zoom * inset);
    const side = this.#zoom - 2 * gap;
    const [left, top] = this.#corner(cell);
    fillRounded(this.frame, left + gap, top + gap, side, side * rounding, paint);
  }

  #corner(cell: Cell): [x: number, y: number] {
    const { x, y } = this.#position.grid;
    return [this.#left + x[cell] * this.#zoom, TOP + y[cell] * this.#zoom];
  }
}
