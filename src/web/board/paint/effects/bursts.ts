import { type Brush, disc, type Point } from '../brush.ts';

const LIFE_MS = 420;
const SPARKS = 10;

interface Burst {
  readonly at: Point;
  readonly colour: string;
  /** In cells. */
  readonly reach: number;
  readonly startsAt: number;
}

/** Sparks that fly out from a meal or a death. */
export class Bursts {
  #bursts: Burst[] = [];

  add(burst: Burst): void {
    this.#bursts.push(burst);
  }

  paint(brush: Brush): void {
    this.#bursts = this.#bursts.filter(({ startsAt }) => brush.time - startsAt < LIFE_MS && brush.time > 0);
    for (const { at, colour, reach, startsAt } of this.#bursts) {
      const age = (brush.time - startsAt) / LIFE_MS;
      if (age < 0) continue;
      const zoom = Math.max(1, 12 / brush.cellPixels);
      for (let spark = 0; spark < SPARKS; spark++) {
        const angle = startsAt + (2 * Math.PI * spark) / SPARKS;
        const out = zoom * reach * (spark % 2 ? 1 : 0.7) * (1 - (1 - age) ** 3);
        disc(
          brush,
          at[0] + out * Math.cos(angle),
          at[1] + out * Math.sin(angle),
          zoom * 0.11 * (1 - age),
          colour,
        );
      }
    }
  }
}
