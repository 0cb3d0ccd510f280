import { type Grid, NOWHERE } from '../../engine/grid.ts';
import { type Exit, OUTSIDE } from './streets.ts';
import type { Timetable } from './timetable.ts';

export const W: Record<string, number[]> = {
  block: [0.8, 0.8, 0.8],
  junction: [1.2, 1.2, 1.2],
  outside: [1.2, 1.2, 1.2],
  backB: [0, 0, 0],
  backJ: [0, 0, 0],
  alongB: [1, 1, 1],
  alongJ: [1, 1, 1],
  along0: [0, 0, 0],
  centre: [1, 0.25, -0.5],
  rim: [-0.6, 0, 0.6],
  debt: [0, 0, 0],
  debt0: [0, 0, 0],
  turn: [0, 0, 0],
};

export class Shape {
  readonly #timetable: Timetable;
  readonly #centrality: Float32Array;
  w = {
    block: 0.5,
    junction: 0.5,
    outside: 0.5,
    backB: 0.5,
    backJ: 0.5,
    alongB: 0.5,
    alongJ: 0.5,
    along0: 0.5,
    centre: 0.5,
    rim: 0.5,
    debt: 0.5,
    debt0: 0.5,
    turn: 0.5,
  };
  #length = 1;

  constructor({ width, height, area, x, y }: Grid, timetable: Timetable) {
    this.#timetable = timetable;
    this.#centrality = Float32Array.from({ length: area }, (_, cell) => {
      return 1 - ((2 * x[cell] + 1) / width - 1) ** 2 / 2 - ((2 * y[cell] + 1) / height - 1) ** 2 / 2;
    });
  }

  weigh(length: number): void {
    const f = (2 * length) / this.#centrality.length;
    const i = f < 1 ? 0 : 1;
    this.#length = length;
    for (const k in W) (this.w as any)[k] = W[k][i] + (W[k][i + 1] - W[k][i]) * (f - i);
  }

  messOf(exit: Exit, step: number, turnsBack: boolean): number {
    const { streets, clearAt, leftBy } = this.#timetable;
    const w = this.w;
    const place = streets.enters[exit];
    let mess = w.centre * this.#centrality[streets.leadsTo[exit]];
    if (place === NOWHERE) return mess + w.rim;
    if (turnsBack) return mess + (exit & 1 ? w.backB : w.backJ);
    mess += exit & 1 ? w.block : place === OUTSIDE ? w.outside : w.junction;
    const life = (clearAt[place] - step) / this.#length;
    if (life <= 0) return mess;
    if (leftBy[place] === streets.gates[exit])
      return mess - w.along0 - life * 2 * (exit & 1 ? w.alongB : w.alongJ);
    return mess + w.debt0 + w.debt * life;
  }
}
