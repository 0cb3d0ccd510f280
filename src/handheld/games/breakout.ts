import { clamp } from '../../base/clamp.ts';
import { HEIGHT, WIDTH } from '../canvas.ts';
import { axis, type Game, type GameContext, type GameDefinition, type GameKey } from '../game.ts';

const TOP = 8;
const BRICKS_TOP = 12;
const BRICK = { width: 10, height: 4 };
const PADDLE = { y: 45, reach: 9, speed: 1.8 };

/** Off the paddle's end. The ball is never flatter, so it always comes back down. */
const WIDEST_ANGLE = Math.PI / 3;

/** Each part of a move is under a pixel, so the ball cannot pass through anything. */
const SUBSTEPS = 3;

export class Breakout implements Game {
  /** The paddle's middle. */
  paddle = WIDTH / 2;
  ball = { x: this.paddle, y: PADDLE.y - 1, dx: 0, dy: 0 };
  level = 0;
  readonly #context: GameContext;
  /** Numbered row by row, ten to a row. */
  bricks = new Set<number>();
  #lives = 3;

  constructor(context: GameContext) {
    this.#context = context;
  }

  get isServing(): boolean {
    return this.ball.dy === 0;
  }

  onStart(): void {
    this.level++;
    this.ball.dy = 0;
    this.bricks = new Set(Array((WIDTH / BRICK.width) * Math.min(4, 1 + this.level)).keys());
  }

  onInput(key: GameKey): void {
    if (this.isServing && (key === 'OK' || key === 'UP')) this.#launch(this.#context.random() - 0.5);
  }

  onTick(): void {
    const { canvas, score } = this.#context;
    const { ball } = this;
    this.paddle = clamp(
      this.paddle + PADDLE.speed * axis(this.#context, 'LEFT', 'RIGHT'),
      PADDLE.reach,
      WIDTH - PADDLE.reach,
    );
    for (let part = 0; part < SUBSTEPS && !this.isServing; part++) this.#move();
    if (this.isServing) Object.assign(ball, { x: this.paddle, y: PADDLE.y - 1 });

    canvas.heading(`${score}`, `L${this.level} x${this.#lives}`);
    for (const brick of this.bricks) {
      canvas.fill(
        (brick % 10) * BRICK.width,
        BRICKS_TOP + Math.floor(brick / 10) * BRICK.height,
        BRICK.width - 1,
        BRICK.height - 1,
      );
    }
    if (this.isServing) canvas.centred(32, 'OK serves');
    canvas.fill(this.paddle - PADDLE.reach, PADDLE.y, 2 * PADDLE.reach, 2);
    canvas.fill(ball.x - 1, ball.y - 1, 2, 2);
  }

  /** `lean` is from -1, off the paddle's left end, to 1. */
  #launch(lean: number): void {
    const speed = Math.min(1.5, 0.6 + 0.12 * this.level) / SUBSTEPS;
    // A ball sent straight up could bounce in one place for ever.
    const angle = WIDEST_ANGLE * (lean < 0 ? Math.min(lean, -0.12) : Math.max(lean, 0.12));
    Object.assign(this.ball, { dx: speed * Math.sin(angle), dy: -speed * Math.cos(angle) });
    this.#context.beep(440);
  }

  #move(): void {
    const { ball } = this;
    const context = this.#context;
    if (this.#hits(ball.x + ball.dx, ball.y)) ball.dx *= -1;
    else ball.x += ball.dx;
    if (this.#hits(ball.x, ball.y + ball.dy)) ball.dy *= -1;
    else ball.y += ball.dy;

    const lean = (ball.x - this.paddle) / (PADDLE.reach + 1);
    if (this.bricks.size === 0) {
      context.beep(1320, 200);
      this.onStart();
    } else if (ball.dy > 0 && Math.abs(ball.y - PADDLE.y) <= 1 && Math.abs(lean) <= 1) {
      this.#launch(lean);
    } else if (ball.y > HEIGHT) {
      ball.dy = 0;
      context.beep(150, 300);
      if (--this.#lives === 0) context.end(`Reached level ${this.level}`);
    }
  }

  /** Whether a point is in a wall or a brick. A brick that is hit breaks. */
  #hits(x: number, y: number): boolean {
    if (x < 1 || x >= WIDTH - 1 || y < TOP) return true;
    if (!this.bricks.delete(Math.floor((y - BRICKS_TOP) / BRICK.height) * 10 + Math.floor(x / BRICK.width)))
      return false;
    this.#context.score += this.level;
    this.#context.beep(880);
    return true;
  }
}

export const breakout: GameDefinition = {
  id: 'breakout',
  label: 'Breakout',
  splash(canvas) {
    for (let brick = 0; brick < 20; brick++)
      if (brick !== 16) canvas.fill((brick % 10) * 10, 4 * Math.floor(brick / 10), 9, 3);
    canvas.centred(11, 'BREAKOUT');
    canvas.fill(38, 26, 20, 2);
    canvas.fill(56, 21, 2, 2);
  },
  create: (context) => new Breakout(context),
};
