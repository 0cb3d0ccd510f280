import { type Cell, NOWHERE } from '../../engine/board/grid.ts';
import { type Exit, exitBetween, type Streets } from './streets.ts';

/**
 * Completes a lawful body, tail first, to a loop round the board, as the cell after each cell. Where the loop
 * can take only one of two cells, it takes `wanted`, if that is one of them.
 */
export function loopThrough(streets: Streets, body: readonly Cell[], wanted: Cell): Int32Array {
  const { leadsTo, enters, gates, places } = streets;
  const next = new Int32Array(leadsTo.length / 2).fill(NOWHERE);
  const seen = new Uint8Array(streets.placeAndGateCount);
  const isLawful = (exit: Exit): boolean =>
    leadsTo[exit] !== NOWHERE && (enters[exit] === NOWHERE || !seen[enters[exit]] || seen[gates[exit]] === 1);

  let cell = body[0];
  seen[places[2 * cell]] = seen[places[2 * cell + 1]] = 1;
  for (let index = 1; next[cell] === NOWHERE; index++) {
    const chosen = isLawful(2 * cell) ? 2 * cell : 2 * cell + 1;
    const exit = index < body.length ? exitBetween(streets, cell, body[index]) : chosen;
    if (enters[exit] !== NOWHERE) seen[enters[exit]] = seen[gates[exit]] = 1;
    next[cell] = leadsTo[exit];
    cell = leadsTo[exit];
  }

  if (wanted !== NOWHERE && next[wanted] === NOWHERE) {
    next[streets.entrances[2 * wanted]] = wanted;
    next[wanted] = leadsTo[2 * wanted];
  }
  return next;
}

/** The cells of a loop after one, up to another. */
export function followLoop(next: Int32Array, from: Cell, to: Cell): Cell[] {
  const route: Cell[] = [];
  for (let cell = from; cell !== to; cell = next[cell]) route.push(next[cell]);
  return route;
}
