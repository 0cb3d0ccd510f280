import { type Cell, NOWHERE } from '../../../engine/board/grid.ts';
import { Events } from '../../../engine/core/events.ts';
import { foodsOf, type Position, type Snake, speedOf, WALL } from '../../../engine/core/position.ts';
import { palette, prefersStill } from '../../services/media.ts';
import { paintLabel, paintOpenBorder } from './annotations.ts';
import { Bursts } from './bursts.ts';
import { paintGround, paintHazards } from './ground.ts';
import { paintInsights } from './insights.ts';
import { paintBadges, paintPrize, paintShield } from './prize.ts';
import { Remains } from './remains.ts';
import { type Brush, centreOf, colourOf, type Scene } from './scene.ts';
import { angleOf, paintSnake } from './snake.ts';
import type { Point } from './spine.ts';
import { paintVerdict } from './verdict.ts';

/** The time in which a head, or a prize, gets most of the way to where it should be. */
const EASE_MS = 40;

/** How far into a step the nose reaches the food. */
const BITE = 0.4;

/** Of a plain food, beside a prize's. */
const FOOD_SIZE = 0.8;

/** Steps a second beyond which a usual display cannot show each one. */
const RACING_SPEED = 60;

/** Draws scenes, and remembers just enough between them to ease and to celebrate. */
export class Painter {
  readonly #ground = document.createElement('canvas');
  readonly #bursts = new Bursts();
  readonly #remains = new Remains();
  /** What the ground was painted for. */
  #groundFor: unknown[] = [];
  #hazards: Uint8Array | undefined;
  #position: Position | undefined;
  #steps = 0;
  #lastFrame = 0;
  #angles: number[] = [];
  #prize: Point = [0, 0];
  #prizeSize = 1;
  /** How far each food that lies still has grown. */
  #foodSizes = new Map<Cell, number>();

  paint(canvas: HTMLCanvasElement, scale: number, given: Scene, now: number): void {
    const still = prefersStill.value;
    const jumps = still || isRacing(given);
    const scene = jumps ? { ...given, progress: 1 } : given;
    const { position } = scene;
    const context = canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    const brush = {
      context,
      palette: palette.value,
      cellPixels: scale / devicePixelRatio,
      time: still ? 0 : now,
    };
    const isNew = position !== this.#position;
    const ease = jumps || isNew ? 1 : 1 - Math.exp((this.#lastFrame - now) / EASE_MS);
    if (!isNew && position.steps > this.#steps) this.#celebrate(brush, scene);
    this.#position = position;
    this.#steps = position.steps;
    this.#lastFrame = now;

    this.#prepareGround(canvas, brush, position, scale);
    context.resetTransform();
    context.drawImage(this.#ground, 0, 0);
    context.scale(scale, scale);
    if (scene.insights) paintInsights(brush, scene, scene.insights);
    paintShield(brush, position);
    this.#remains.update(brush, position, isNew);
    this.#remains.paintBodies(brush, scene);
    this.#paintFood(brush, position, ease);
    this.#paintPrizes(brush, scene, ease);

    const onBoard = position.snakes.filter(({ length }) => length > 0);
    const heads = onBoard.map((snake) => paintSnake(brush, scene, snake, this.#turnHead(snake, ease)));
    this.#remains.paintHeads(brush, scene);
    if (position.prize.cell !== NOWHERE) paintBadges(brush, position, this.#prize);
    this.#bursts.paint(brush);
    onBoard.forEach(({ seat }, index) => {
      const label = scene.labelOf?.(seat);
      if (label) paintLabel(brush, position, heads[index], label, colourOf(position, seat, brush.palette));
    });
    if (scene.verdict) paintVerdict(brush, position, scene.verdict);
  }

  #prepareGround(canvas: HTMLCanvasElement, brush: Brush, position: Position, scale: number): void {
    const { grid, cells, hazards } = position;
    const wanted = [cells, scale, brush.palette];
    const isHazardSame = hazards?.every((stack, cell) => stack === this.#hazards?.[cell]) ?? !this.#hazards;
    if (isHazardSame && wanted.every((part, index) => part === this.#groundFor[index])) return;
    this.#hazards = hazards?.slice();
    this.#groundFor = wanted;
    canvas.width = this.#ground.width = grid.width * scale;
    canvas.height = this.#ground.height = grid.height * scale;
    const context = this.#ground.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
    paintGround(context, grid, (cell) => cells[cell] === WALL, scale, brush.palette);
    if (hazards) paintHazards({ ...brush, context }, position, hazards);
    if (grid.wrap) paintOpenBorder({ ...brush, context }, position);
  }

  #celebrate({ palette, time }: Brush, scene: Scene): void {
    const { position } = scene;
    for (const { seat, head, events, lives } of position.snakes) {
      const at = centreOf(position, head);
      if (events & Events.ate && lives > 0 && !isRacing(scene)) {
        const colour = position.rules.mode === 'solo' ? palette.food : palette.prize;
        this.#bursts.add({ at, colour, reach: 1.1, startsAt: time + (1000 * BITE) / shownSpeed(scene) });
        if (!position.hasUpkeep) this.#prizeSize = 0;
      }
      if (events & Events.died && lives === 0) {
        this.#bursts.add({ at, colour: colourOf(position, seat, palette), reach: 2, startsAt: time });
      }
    }
  }

  /** Where snakes move in turn the prize is apart, since it may run and hold bonuses. */
  #paintFood(brush: Brush, position: Position, ease: number): void {
    const foods = position.rules.moves === 'together' ? foodsOf(position) : position.extraFood;
    const grown = (size = 0): number => size + (1 - size) * ease ** 1.3;
    this.#foodSizes = new Map(foods.map((cell) => [cell, grown(this.#foodSizes.get(cell))]));
    for (const [cell, size] of this.#foodSizes)
      paintPrize(brush, position, centreOf(position, cell), FOOD_SIZE * size);
  }

  #paintPrizes(brush: Brush, { position, progress }: Scene, ease: number): void {
    // The engine's snake has eaten already, but the one on the screen is still on its way.
    for (const { head, events, lives } of position.snakes) {
      if (events & Events.ate && lives > 0 && progress < 1)
        paintPrize(brush, position, centreOf(position, head), 1 - progress ** 2);
    }
    if (position.prize.cell === NOWHERE || position.rules.moves === 'together') return;
    const [[x, y], [oldX, oldY]] = [centreOf(position, position.prize.cell), this.#prize];
    const glide = position.prize.previous !== NOWHERE && Math.hypot(x - oldX, y - oldY) < 2 ? ease : 1;
    this.#prize = [oldX + (x - oldX) * glide, oldY + (y - oldY) * glide];
    this.#prizeSize += (1 - this.#prizeSize) * ease ** 1.3;
    paintPrize(brush, position, this.#prize, this.#prizeSize);
  }

  #turnHead({ seat, heading }: Snake, ease: number): number {
    const angle = this.#angles[seat] ?? 0;
    const turn = angleOf(heading) - angle;
    this.#angles[seat] = angle + Math.atan2(Math.sin(turn), Math.cos(turn)) * ease;
    return this.#angles[seat];
  }
}

function shownSpeed({ position, speedFactor = 1 }: Scene): number {
  return speedFactor * speedOf(position);
}

/** Whether so many steps go by in a frame that there is no motion to follow and no meal to celebrate. */
function isRacing(scene: Scene): boolean {
  return shownSpeed(scene) > Math.max(RACING_SPEED, speedOf(scene.position));
}
