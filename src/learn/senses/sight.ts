import { DX, DY } from '../../engine/board/direction.ts';
import { type Cell, distance, type Grid, NOWHERE } from '../../engine/board/grid.ts';
import { sectionAhead, tailOpensIn } from '../../engine/core/body.ts';
import { FREE, lengthOf, type Position, SNAKE, type Snake } from '../../engine/core/position.ts';
import { sensedFood } from './food.ts';
import { SENSE_STEPS } from './rich.ts';
import { NEAR_WINDOW, NUMBERS, PLANES, WINDOW } from './sight-layout.ts';

const REACH = WINDOW >> 1;
const NEAR_REACH = NEAR_WINDOW >> 1;
const FAR_REACH = (PLANES.bodies.side * PLANES.bodies.block) >> 1;

/** A section that will stay for longer than this many steps is not leaving soon. */
const SOON = 32;

const [BLOCKED, LEAVING, RUNS, BODIES] = [
  PLANES.blocked,
  PLANES.leaving,
  PLANES.runsAhead,
  PLANES.bodies,
].map(({ start }) => start);

/** In place of a row or column: the border, which is a wall one cell thick, and the nothing beyond it. */
const BORDER = -1;
const BEYOND = -2;

const share = (part: number, whole: number): number =>
  Math.min(1, Math.floor((SENSE_STEPS * part) / whole) / SENSE_STEPS);

/** 1 for a distance of 1, falling ever more slowly, and 0 for none at all. */
const nearness = (cells: number): number => (cells > 0 ? 0.25 + share(3, 3 + cells) * 0.75 : 0);
const NEARNESS = Float32Array.from({ length: 257 }, (_, cells) => share(nearness(cells), 1));

/** Works out the sight senses, reusing its memory from step to step. docs/senses.md defines each one. */
export class SightSenses {
  /** By cell, for those under a snake: the `leaving` sense. */
  #leaving = new Float32Array(0);
  /** The board's columns and rows that the window covers. */
  readonly #columns = new Int32Array(WINDOW);
  readonly #rows = new Int32Array(WINDOW);
  #grid!: Grid;
  #headX = 0;
  #headY = 0;
  #aheadX = 0;
  #aheadY = 0;
  /** Where `#locate` last found a cell. */
  #ahead = 0;
  #right = 0;

  sense(position: Position, seat: number, into: Float32Array): void {
    const { grid, snakes } = position;
    const snake = snakes[seat];
    if (this.#leaving.length < grid.area) this.#leaving = new Float32Array(grid.area);
    this.#grid = grid;
    this.#headX = grid.x[snake.head];
    this.#headY = grid.y[snake.head];
    this.#aheadX = DX[snake.heading];
    this.#aheadY = DY[snake.heading];
    into.fill(0);
    for (let other = 0; other < snakes.length; other++) this.#senseBody(position, snakes[other], into);
    this.#senseWindow(position, snake, into);
    this.#senseThings(position, into);
    this.#senseRivals(position, snake, into);
    this.#senseNumbers(position, snake, into);
  }

  /** Finds how far ahead of the head a cell lies, and how far to its right, the shorter way round. */
  #locate(cell: Cell): void {
    const { x, y, width, height, wrap } = this.#grid;
    let across = x[cell] - this.#headX;
    let down = y[cell] - this.#headY;
    if (wrap) {
      if (2 * Math.abs(across) > width) across -= across > 0 ? width : -width;
      if (2 * Math.abs(down) > height) down -= down > 0 ? height : -height;
    }
    this.#ahead = across * this.#aheadX + down * this.#aheadY;
    this.#right = down * this.#aheadX - across * this.#aheadY;
  }

  #senseBody(position: Position, snake: Snake, into: Float32Array): void {
    const { side, block } = PLANES.bodies;
    const opensIn = tailOpensIn(position.rules, snake.growth);
    for (let section = 0, cell = snake.tail; section < snake.length; section++) {
      const next = sectionAhead(position, snake, cell);
      this.#leaving[cell] = Math.max(0, SOON + 1 - opensIn - section) / SOON;
      this.#locate(cell);
      const ahead = this.#ahead;
      const right = this.#right;
      const away = Math.max(Math.abs(ahead), Math.abs(right));
      if (away <= FAR_REACH) {
        const at = (((FAR_REACH - ahead) / block) | 0) * side + (((FAR_REACH + right) / block) | 0);
        into[BODIES + at] += 2 / SENSE_STEPS;
      }
      if (away <= NEAR_REACH && cell !== snake.head) {
        this.#locate(next);
        const way = this.#ahead === ahead ? (this.#right > right ? 1 : 3) : this.#ahead > ahead ? 0 : 2;
        into[RUNS + (way * NEAR_WINDOW + NEAR_REACH - ahead) * NEAR_WINDOW + NEAR_REACH + right] = 1;
      }
      cell = next;
    }
  }

  #senseWindow({ grid, cells, hazards }: Position, { head }: Snake, into: Float32Array): void {
    const columns = linesRound(this.#headX, grid.width, grid.wrap, this.#columns);
    const rows = linesRound(this.#headY, grid.height, grid.wrap, this.#rows);
    // How far along a plane one cell across the board is, and one cell down it.
    const across = -this.#aheadX * WINDOW - this.#aheadY;
    const down = this.#aheadX - this.#aheadY * WINDOW;
    const corner = REACH * (WINDOW + 1 - across - down);
    for (let row = 0; row < WINDOW; row++) {
      const y = rows[row];
      if (y === BEYOND) continue;
      for (let column = 0, at = corner + row * down; column < WINDOW; column++, at += across) {
        const x = columns[column];
        if (x === BEYOND) continue;
        if (x === BORDER || y === BORDER) {
          into[BLOCKED + at] = 1;
          continue;
        }
        const cell = y * grid.width + x;
        if (hazards !== null && hazards[cell] > 0) into[PLANES.hazard.start + at] = 1;
        if (cells[cell] === FREE || cell === head) continue;
        into[BLOCKED + at] = 1;
        if (cells[cell] >= SNAKE) into[LEAVING + at] = this.#leaving[cell];
      }
    }
  }

  #senseThings({ prize, extraFood, items }: Position, into: Float32Array): void {
    this.#mark(PLANES.food.start, prize.cell, 1, into);
    for (let index = 0; index < extraFood.length; index++)
      this.#mark(PLANES.food.start, extraFood[index], 1, into);
    for (let index = 0; index < items.length; index++) {
      const { kind, cell } = items[index];
      if (kind === 'poison') this.#mark(PLANES.hazard.start, cell, 1, into);
      else if (kind === 'golden' || kind === 'portal') this.#mark(PLANES.food.start, cell, 1, into);
    }
  }

  #senseRivals(position: Position, snake: Snake, into: Float32Array): void {
    const { grid, snakes } = position;
    let nearest: Snake | undefined;
    for (let seat = 0; seat < snakes.length; seat++) {
      const rival = snakes[seat];
      if (rival === snake || rival.length === 0) continue;
      const isShorter = lengthOf(position, rival) < lengthOf(position, snake);
      this.#mark(PLANES.rival.start, rival.head, isShorter ? 0.25 : 1, into);
      if (!nearest || distance(grid, snake.head, rival.head) < distance(grid, snake.head, nearest.head))
        nearest = rival;
    }
    if (!nearest) return;
    this.#point(NUMBERS.rival, nearest.head, into);
    const lead = lengthOf(position, snake) - lengthOf(position, nearest);
    if (lead !== 0) into[lead > 0 ? NUMBERS.longer : NUMBERS.shorter] = share(15 + Math.abs(lead), 32);
  }

  #senseNumbers(position: Position, snake: Snake, into: Float32Array): void {
    const { grid, rules } = position;
    this.#point(NUMBERS.food, sensedFood(position, snake.head), into);
    this.#point(NUMBERS.tail, snake.tail, into);
    for (let side = 0, x = this.#aheadX, y = this.#aheadY; side < 4 && !grid.wrap; side++) {
      const [at, count] = x === 0 ? [this.#headY, grid.height] : [this.#headX, grid.width];
      into[NUMBERS.border + side] = NEARNESS[x + y > 0 ? count - at : at + 1];
      const turned = -y;
      y = x;
      x = turned;
    }
    into[NUMBERS.length] = share(snake.length, snake.length + 64);
    into[NUMBERS.filled] = share(snake.length, snake.length + position.freeCells);
    into[NUMBERS.growth] = share(snake.growth, 8);
    into[NUMBERS.hunger] = share((position.steps - position.lastMeal) % 256, 256);
    if (rules.health > 0)
      into[NUMBERS.healthLost] = share(rules.health - Math.max(0, snake.health), rules.health);
    into[NUMBERS.together] = +(rules.moves === 'together');
    into[NUMBERS.shrinks] = +(rules.crash === 'shrink');
  }

  /** Sets a cell's entry in a plane, if it is in the window. */
  #mark(start: number, cell: Cell, value: number, into: Float32Array): void {
    if (cell === NOWHERE) return;
    this.#locate(cell);
    if (Math.abs(this.#ahead) <= REACH && Math.abs(this.#right) <= REACH)
      into[start + (REACH - this.#ahead) * WINDOW + REACH + this.#right] = value;
  }

  /** Sets four numbers to how near a cell is toward each side on which it lies. */
  #point(first: number, cell: Cell, into: Float32Array): void {
    if (cell === NOWHERE) return;
    this.#locate(cell);
    into[first + (this.#ahead > 0 ? 0 : 2)] = NEARNESS[Math.abs(this.#ahead)];
    into[first + (this.#right > 0 ? 1 : 3)] = NEARNESS[Math.abs(this.#right)];
  }
}

function linesRound(middle: number, count: number, wraps: boolean, into: Int32Array): Int32Array {
  for (let index = 0, line = middle - REACH; index < WINDOW; index++, line++) {
    if (line >= 0 && line < count) into[index] = line;
    else if (wraps) into[index] = (line + REACH * count) % count;
    else into[index] = line === -1 || line === count ? BORDER : BEYOND;
  }
  return into;
}
