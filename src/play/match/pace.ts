import { clamp } from '../../base/clamp.ts';

/** As many steps as fit in a frame. */
export const FULL_SPEED = Infinity;

/** Multiples of the rules' own speed. */
export const PACES: readonly number[] = [0.1, 0.25, 0.5, 1, 2, 5, 10, 30, 100, 300, 1000, FULL_SPEED];

/** How fast someone wants to watch bots or a replay. */
export class Pace {
  /** One of `PACES`. */
  multiple: number;

  constructor(multiple = 1) {
    this.multiple = multiple;
  }

  get label(): string {
    return this.multiple === FULL_SPEED ? 'Full' : `${this.multiple}×`;
  }

  shift(notches: number): void {
    this.multiple = PACES[clamp(PACES.indexOf(this.multiple) + notches, 0, PACES.length - 1)];
  }
}
