import type { Position } from '../../../../engine/core/position.ts';
import { paintLabel } from '../annotations.ts';
import type { Brush, Point } from '../brush.ts';

const LIFE_MS = 1100;

interface Sign {
  readonly at: Point;
  readonly text: string;
  readonly colour: string;
  readonly startsAt: number;
}

/** Words that rise from where points were won or lost. Where motion is unwanted they stand still. */
export class Signs {
  #signs: Sign[] = [];

  /** It takes the place of any other that has only just come. */
  add(sign: Sign): void {
    this.#signs = [...this.#signs.filter(({ startsAt }) => startsAt !== sign.startsAt), sign];
  }

  paint(brush: Brush, position: Position, now: number): void {
    this.#signs = this.#signs.filter(({ startsAt }) => now - startsAt < LIFE_MS);
    for (const { at, text, colour, startsAt } of this.#signs) {
      const age = brush.time === 0 ? 0 : (now - startsAt) / LIFE_MS;
      const [x, y] = at;
      brush.context.globalAlpha = 0.9 * (1 - age ** 3);
      paintLabel(brush, position, brush.isTurned ? [x + age, y] : [x, y - age], text, colour);
    }
    brush.context.globalAlpha = 1;
  }
}
