import { clamp } from '../../base/clamp.ts';
import { HEIGHT, WIDTH } from '../canvas.ts';
import { axis, type Game, type GameContext, type GameDefinition, type GameKey, pick } from '../game.ts';

const FACE = '.#...#. ..###.. ##.#.## #######';
const ALIEN = [`${FACE} #.#.#.#`, `${FACE} .#...#.`];
const SHIP = '...#... .#####. #######';
const SHIP_Y = 45;
const TOP = 8;

/** The middle of something's top edge. */
interface Point {
  x: number;
  y: number;
}

const touches = (shot: Point, { x, y }: Point): boolean =>
  Math.abs(shot.x - x) <= 3.5 && shot.y >= y - 2 && shot.y < y + 5;

export class Invaders implements Game {
  ship = WIDTH / 2;
  wave = 0;
  aliens: Point[] = [];
  bullet: Point | undefined;
  readonly #context: GameContext;
  #bombs: Point[] = [];
  #lives = 3;
  #direction = 1;
  #marches = 0;
  #ticksToMarch = 0;

  constructor(context: GameContext) {
    this.#context = context;
  }

  onStart(): void {
    this.wave++;
    this.#bombs = [];
    this.aliens = Array.from({ length: 15 }, (_, at) => ({
      x: 26 + 12 * (at % 5),
      y: TOP + 1 + 7 * Math.floor(at / 5),
    }));
  }

  onInput(key: GameKey): void {
    if (this.bullet || (key !== 'OK' && key !== 'UP')) return;
    this.bullet = { x: this.ship, y: SHIP_Y - 2 };
    this.#context.beep(1200);
  }

  onTick(): void {
    const { canvas, score } = this.#context;
    this.ship = clamp(this.ship + axis(this.#context, 'LEFT', 'RIGHT'), 3, WIDTH - 4);
    if (--this.#ticksToMarch <= 0) this.#march();
    this.#moveBombs();
    this.#moveBullet();

    canvas.heading(`${score}`, `W${this.wave} x${this.#lives}`);
    for (const { x, y } of this.aliens) canvas.bitmap(x - 3, y, ALIEN[this.#marches % 2]);
    for (const { x, y } of this.#bombs) canvas.bitmap(x, y, '#. .# #.');
    if (this.bullet) canvas.fill(this.bullet.x, this.bullet.y, 1, 3);
    canvas.bitmap(this.ship - 3, SHIP_Y, SHIP);
  }

  #march(): void {
    const { aliens } = this;
    const context = this.#context;
    const isAtEdge = aliens.some(
      ({ x }) => x + 2 * this.#direction < 3 || x + 2 * this.#direction > WIDTH - 4,
    );
    for (const alien of aliens) {
      if (isAtEdge) alien.y += 3;
      else alien.x += 2 * this.#direction;
    }
    if (isAtEdge) this.#direction *= -1;
    this.#marches++;
    this.#ticksToMarch = (3 + aliens.length) / (0.85 + 0.15 * this.wave);
    if (this.#bombs.length < this.wave && context.random() < 0.3) {
      const { x } = pick(context, aliens);
      this.#bombs.push({ x, y: 5 + Math.max(...aliens.filter((alien) => alien.x === x).map(({ y }) => y)) });
    }
    if (aliens.some(({ y }) => y + 5 > SHIP_Y)) context.end('They landed');
  }

  #moveBombs(): void {
    for (const bomb of this.#bombs) bomb.y += 0.4;
    this.#bombs = this.#bombs.filter(({ y }) => y < HEIGHT - 1);
    if (!this.#bombs.some((bomb) => touches(bomb, { x: this.ship, y: SHIP_Y }))) return;
    this.#bombs = [];
    this.#context.beep(150, 300);
    if (--this.#lives === 0) this.#context.end('Shot down');
  }

  #moveBullet(): void {
    const { bullet } = this;
    if (!bullet) return;
    bullet.y -= 2;
    const hit = this.aliens.findLast((alien) => touches(bullet, alien));
    if (hit || bullet.y < TOP) this.bullet = undefined;
    if (!hit) return;
    this.aliens = this.aliens.filter((alien) => alien !== hit);
    this.#context.score += 10 * this.wave;
    this.#context.beep(330, 80);
    if (this.aliens.length === 0) this.onStart();
  }
}

export const invaders: GameDefinition = {
  id: 'invaders',
  label: 'Invaders',
  splash(canvas) {
    canvas.centred(2, 'INVADERS');
    for (const at of [0, 1, 2]) canvas.bitmap(10 + 30 * at, 13, ALIEN[at % 2], 3);
  },
  create: (context) => new Invaders(context),
};
