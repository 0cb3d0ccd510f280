import { Events } from '../../../../engine/core/events.ts';
import { type Snake, speedOf } from '../../../../engine/core/position.ts';
import type { Point } from '../brush.ts';
import type { Scene } from '../scene.ts';
import { Spine } from './spine.ts';

/** The time in which a head gets most of the way to where it really is. */
const EASE_MS = 45;

/** In cells. Less is a frame's unevenness, and more is better shown as the jump that it is. */
const LEAST_JUMP = 0.25;
const MOST_JUMP = 5;

/** Where a head is drawn while it glides over from where it was guessed to be, and how far that is from the truth. */
export interface Correction {
  readonly head: Point;
  readonly distance: number;
}

/** Notices when a guess about a snake turns out wrong. */
export class Corrections {
  readonly #seats = new Map<number, { head: Point; offset: Point }>();

  clear(): void {
    this.#seats.clear();
  }

  /** Call it once a frame for each snake. */
  of({ position, progress }: Scene, snake: Snake, elapsedMs: number): Correction | undefined {
    const spine = new Spine(position, snake, progress, true);
    const [[x, y]] = spine.pointsAt(spine.front);
    const { head: [lastX, lastY] = [x, y], offset = [0, 0] } = this.#seats.get(snake.seat) ?? {};
    const jump = Math.hypot(x - lastX, y - lastY);
    const { width, height, wrap } = position.grid;
    const isLeap =
      snake.events & (Events.turnedOver | Events.teleported) ||
      jump > Math.min(MOST_JUMP, wrap ? Math.min(width, height) - 1.5 : Infinity);
    const isJump = !isLeap && jump > LEAST_JUMP + (speedOf(position) * elapsedMs) / 1000;
    const left = isLeap ? 0 : Math.exp(-elapsedMs / EASE_MS);
    const dx = (offset[0] + (isJump ? lastX - x : 0)) * left;
    const dy = (offset[1] + (isJump ? lastY - y : 0)) * left;
    this.#seats.set(snake.seat, { head: [x, y], offset: [dx, dy] });
    const distance = Math.hypot(dx, dy);
    return distance > 0.05 ? { head: [x + dx, y + dy], distance } : undefined;
  }
}
