import { WIDTH } from '../canvas.ts';
import { type Game, type GameContext, type GameDefinition, type GameKey, pick } from '../game.ts';

const BODY = '.....##### .....#.### .....##### #...####.. ##.######. #######... .######... ..####....';
const RUNNING = [`${BODY} ..#..##... ..##......`, `${BODY} ..##.#.... .....##...`];
const DUCKING = '#.......#### #########.## .########### ..######.... ..#..#...... ..##.##.....';
const CACTUS = '..#.. ..#.# #.#.# #.### ###.. ..#.. ..#.. ..#.. ..#..';
const BIRD = [
  '...#..... .#.##.... ######### ...####.. .........',
  '......... .#....... ######### ...###... ...#.....',
];

const GROUND = 45;
export const DINO_X = 10;
const DINO_WIDTH = 6;
const JUMP = 3;
const GRAVITY = 0.22;

/** A jump lasts 28 ticks, so this many between obstacles always leaves time to land and go again. */
const LEAST_GAP_TICKS = 42;

/** A press counts this long before landing; and a cactus forgives this long, for a press that is late. */
const JUMP_BUFFER_TICKS = 6;
const GRACE_TICKS = 3;

const KINDS = [
  { width: 5, isBird: false },
  { width: 11, isBird: false },
  { width: 9, isBird: true },
];

export class Dino implements Game {
  obstacles: { x: number; width: number; isBird: boolean }[] = [];
  height = 0;
  speed = 1.2;
  readonly #context: GameContext;
  #verticalSpeed = 0;
  #distance = 0;
  #ticksToNext = 20;
  #jumpBufferTicks = 0;
  #collisionTicks = 0;

  constructor(context: GameContext) {
    this.#context = context;
  }

  onStart(): void {
    this.#context.beep(660);
  }

  onInput(key: GameKey): void {
    if (key === 'UP' || key === 'OK') this.#jumpBufferTicks = JUMP_BUFFER_TICKS;
  }

  onTick(now: number): void {
    const context = this.#context;
    const isDown = context.held.has('DOWN');
    if (this.#jumpBufferTicks-- > 0 && this.height === 0) {
      this.#verticalSpeed = JUMP;
      context.beep(880);
    }
    this.height = Math.max(0, this.height + this.#verticalSpeed);
    this.#verticalSpeed = this.height > 0 ? this.#verticalSpeed - GRAVITY * (isDown ? 2.5 : 1) : 0;

    this.speed = Math.min(2.6, 1.2 + now / 60_000);
    this.#distance += this.speed;
    context.score = Math.floor(this.#distance / 10);
    for (const obstacle of this.obstacles) obstacle.x -= this.speed;
    this.obstacles = this.obstacles.filter(({ x, width }) => x + width > 0);
    if (--this.#ticksToNext <= 0) {
      this.obstacles.push({ x: WIDTH, ...pick(context, KINDS.slice(0, 1 + now / 5000)) });
      this.#ticksToNext = LEAST_GAP_TICKS + 40 * context.random();
    }

    const isDucking = isDown && this.height === 0;
    this.#collide(isDucking);
    this.#draw(now, isDucking);
  }

  #collide(isDucking: boolean): void {
    const met = this.obstacles.find(({ x, width }) => x < DINO_X + DINO_WIDTH && x + width > DINO_X);
    const isTakingOff = this.#verticalSpeed > JUMP / 2;
    const hits = met?.isBird ? !isDucking && this.height < 13 : met && this.height < 8 && !isTakingOff;
    this.#collisionTicks = hits ? this.#collisionTicks + 1 : 0;
    if (this.#collisionTicks < GRACE_TICKS) return;
    this.#context.beep(150, 300);
    this.#context.end(met?.isBird ? 'Hit a bird' : 'Hit a cactus');
  }

  #draw(now: number, isDucking: boolean): void {
    const { canvas, score } = this.#context;
    canvas.heading('', `${score}`);
    canvas.line(0, GROUND, WIDTH, GROUND);
    for (let x = -(this.#distance % 17); x < WIDTH; x += 17) canvas.fill(x, GROUND + 2, 2, 1);
    if (isDucking) canvas.bitmap(DINO_X - 3, GROUND - 6, DUCKING);
    else canvas.bitmap(DINO_X - 2, GROUND - 10 - this.height, RUNNING[Math.floor(now / 100) % 2]);
    for (const { x, width, isBird } of this.obstacles) {
      if (isBird) canvas.bitmap(x, GROUND - 12, BIRD[Math.floor(now / 200) % 2]);
      else for (let left = x; left < x + width - 1; left += 6) canvas.bitmap(left, GROUND - 9, CACTUS);
    }
  }
}

export const dino: GameDefinition = {
  id: 'dino',
  label: 'Dino Runner',
  splash(canvas) {
    canvas.bitmap(6, 7, RUNNING[0], 2);
    canvas.text(34, 5, 'DINO');
    canvas.text(34, 15, 'RUNNER');
    canvas.bitmap(82, 9, CACTUS, 2);
    canvas.line(0, 27, WIDTH, 27);
  },
  create: (context) => new Dino(context),
};
