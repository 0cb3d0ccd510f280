import { NOWHERE } from '../../engine/board/grid.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import { type Body, markOpenings } from './body.ts';
import { type Exit, exitBetween, type Streets } from './streets.ts';

/** When a body will be out of the way, if it eats nothing until then. */
export class Timetable {
  readonly streets: Streets;
  /** For each cell, the first step in which the head may enter it. */
  readonly opensAt: Int32Array;
  /** For each place, the first step in which a meal finds the body gone from there. */
  readonly clearAt: Int32Array;
  /** For each place, the gate by which the body last left it. */
  readonly leftBy: Int32Array;
  /** The first step in which a meal finds that all that is left of the body keeps the rule. 0 if it does now. */
  lawfulAt = 0;

  constructor(streets: Streets) {
    this.streets = streets;
    this.opensAt = new Int32Array(streets.leadsTo.length / 2);
    this.clearAt = new Int32Array(streets.placeCount);
    this.leftBy = new Int32Array(streets.placeCount);
  }

  read(body: Body, rules: Rules): this {
    const { streets, clearAt, leftBy } = this;
    const { cells, growth } = body;
    markOpenings(body, rules, this.opensAt.fill(0));
    clearAt.fill(0);
    leftBy.fill(NOWHERE);
    this.lawfulAt = 0;
    for (let index = 0; index < cells.length; index++) {
      const cell = cells[index];
      // The tail stays put in the step of a meal, so a section must have gone in the step before.
      const goneAt = index + growth + 2;
      clearAt[streets.places[2 * cell]] = clearAt[streets.places[2 * cell + 1]] = goneAt;
      if (index === cells.length - 1) break;

      const exit = exitBetween(streets, cell, cells[index + 1]);
      this.lawfulAt = Math.max(this.lawfulAt, exit === NOWHERE ? goneAt : this.debtOf(exit));
      if (exit !== NOWHERE && streets.enters[exit] !== NOWHERE)
        leftBy[streets.places[exit]] = streets.gates[exit];
    }
    return this;
  }

  /** The step before which a snake that takes an exit must not eat, because it would then break the rule. */
  debtOf(exit: Exit): number {
    const place = this.streets.enters[exit];
    return place === NOWHERE || this.leftBy[place] === this.streets.gates[exit] ? 0 : this.clearAt[place];
  }
}
