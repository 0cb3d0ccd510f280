import { clamp } from '../../base/clamp.ts';
import { HEIGHT, WIDTH } from '../canvas.ts';
import { axis, type Game, type GameContext, type GameDefinition, pick, TICK_MS } from '../game.ts';

const TOP = 7;
const ACCELERATION = 0.06;
const DRAG = 0.94;
const BOUNCE = -0.3;

/** Under a pixel a tick, so the ball cannot pass through a wall. */
const TOP_SPEED = 0.9;

/** Pixels from one wall to the next, level by level. */
const CELL_SIZES = [10, 8, 8, 6];

export class Maze implements Game {
  level = 0;
  ball = { x: 0, y: 0, dx: 0, dy: 0 };
  /** For each cell but the goal, the next one on the way there. */
  toGoal: number[] = [];
  readonly #context: GameContext;
  readonly #walls = new Uint8Array(WIDTH * HEIGHT);
  #cellSize = 0;
  #columns = 0;
  #goal = 0;
  #millisecondsLeft = 0;

  constructor(context: GameContext) {
    this.#context = context;
  }

  centreOf(cell: number): { x: number; y: number } {
    const cellSize = this.#cellSize;
    const left = (WIDTH - cellSize * this.#columns) >> 1;
    return {
      x: left + cellSize * ((cell % this.#columns) + 0.5),
      y: TOP + cellSize * (Math.floor(cell / this.#columns) + 0.5),
    };
  }

  /** Digs outward from the goal, never into a cell twice, so there is exactly one way from anywhere. */
  onStart(): void {
    const cellSize = CELL_SIZES[Math.min(this.level++, CELL_SIZES.length - 1)];
    const columns = Math.floor((WIDTH - 1) / cellSize);
    const cells = columns * Math.floor((HEIGHT - TOP - 1) / cellSize);
    [this.#cellSize, this.#columns, this.#goal] = [cellSize, columns, cells - 1];
    this.#walls.fill(0);
    for (let cell = 0; cell < cells; cell++) this.#paint(cell, cell, cellSize / 2, 1);

    this.toGoal = [];
    for (const path = [this.#goal]; path.length > 0; ) {
      const cell = path[path.length - 1];
      const beside = [cell - 1, cell + 1].filter(
        (next) => Math.floor(next / columns) === Math.floor(cell / columns),
      );
      const fresh = [...beside, cell - columns, cell + columns].filter(
        (next) => next >= 0 && next < this.#goal && !(next in this.toGoal),
      );
      if (fresh.length === 0) {
        path.pop();
        continue;
      }
      const next = pick(this.#context, fresh);
      this.toGoal[next] = cell;
      this.#paint(Math.min(cell, next), Math.max(cell, next), cellSize / 2 - 1, 0);
      path.push(next);
    }
    this.ball = { ...this.centreOf(0), dx: 0, dy: 0 };
    this.#millisecondsLeft = 1000 * Math.max(25, 15 + (cells * 2) / 3 - 2 * this.level);
  }

  /** The stick is read as it is held. */
  onInput(): void {}

  onTick(now: number): void {
    const context = this.#context;
    const { canvas, tilt } = context;
    const goal = this.centreOf(this.#goal);
    const { ball } = this;
    const roll = (speed: number, lean: number): number =>
      clamp(speed * DRAG + ACCELERATION * clamp(lean, -1, 1), -TOP_SPEED, TOP_SPEED);
    ball.dx = roll(ball.dx, tilt.x + axis(context, 'LEFT', 'RIGHT'));
    ball.dy = roll(ball.dy, tilt.y + axis(context, 'UP', 'DOWN'));
    if (this.#isBlocked(ball.x + ball.dx, ball.y)) ball.dx *= BOUNCE;
    else ball.x += ball.dx;
    if (this.#isBlocked(ball.x, ball.y + ball.dy)) ball.dy *= BOUNCE;
    else ball.y += ball.dy;

    this.#millisecondsLeft -= TICK_MS;
    const seconds = Math.ceil(this.#millisecondsLeft / 1000);
    canvas.frame.pixels.set(this.#walls);
    canvas.bitmap(goal.x - 1, goal.y - 1, now % 400 < 300 ? '#.# .#. #.#' : '.');
    canvas.bitmap(ball.x - 1, ball.y - 1, '### ### ###');
    canvas.heading(`Maze ${this.level}`, `${seconds}s`);

    if (Math.hypot(ball.x - goal.x, ball.y - goal.y) < 3) {
      context.score += 10 * this.level + seconds;
      context.beep(1320, 200);
      this.onStart();
    } else if (seconds <= 0) {
      context.beep(150, 300);
      context.end('Out of time');
    }
  }

  /** Sets the walls' pixels from one cell's middle to another's, and `reach` beyond. */
  #paint(first: number, last: number, reach: number, value: number): void {
    const [from, to] = [this.centreOf(first), this.centreOf(last)];
    for (let y = from.y - reach; y <= to.y + reach; y++)
      this.#walls.fill(value, y * WIDTH + from.x - reach, y * WIDTH + to.x + reach + 1);
  }

  #isBlocked(x: number, y: number): boolean {
    const middle = Math.round(y) * WIDTH + Math.round(x);
    return [-WIDTH, 0, WIDTH].some((row) =>
      this.#walls.subarray(middle + row - 1, middle + row + 2).includes(1),
    );
  }
}

export const maze: GameDefinition = {
  id: 'maze',
  label: 'Tilt Maze',
  splash(canvas) {
    canvas.bitmap(
      10,
      1,
      '#.####### #.#.....# #.#.###.# #.#.#...# #...#.### #.###.#.# #.#.....# #.#####.# #######.#',
      3,
    );
    canvas.text(48, 5, 'TILT');
    canvas.text(48, 16, 'MAZE');
    canvas.circle(84, 14, 5, true);
    canvas.pixel(82, 12, false);
  },
  create: (context) => new Maze(context),
};
