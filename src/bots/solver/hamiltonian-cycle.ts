import { type Cell, NOWHERE } from '../../engine/board/grid.ts';
import { type DirectedGrid, type Edge, edgeBetween } from './directed-grid.ts';

/**
 * Completes a valid body, tail first, to a Hamiltonian cycle, as the cell after each cell. Where the cycle
 * can take only one of two cells, it takes `wanted`, if that is one of them.
 */
export function cycleThrough(graph: DirectedGrid, body: readonly Cell[], wanted: Cell): Int32Array {
  const { leadsTo, enters, gates, regions } = graph;
  const next = new Int32Array(leadsTo.length / 2).fill(NOWHERE);
  const visited = new Uint8Array(graph.regionAndGateCount);
  const isValid = (edge: Edge): boolean =>
    leadsTo[edge] !== NOWHERE &&
    (enters[edge] === NOWHERE || !visited[enters[edge]] || visited[gates[edge]] === 1);

  let cell = body[0];
  visited[regions[2 * cell]] = visited[regions[2 * cell + 1]] = 1;
  for (let index = 1; next[cell] === NOWHERE; index++) {
    const chosen = isValid(2 * cell) ? 2 * cell : 2 * cell + 1;
    const edge = index < body.length ? edgeBetween(graph, cell, body[index]) : chosen;
    if (enters[edge] !== NOWHERE) visited[enters[edge]] = visited[gates[edge]] = 1;
    next[cell] = leadsTo[edge];
    cell = leadsTo[edge];
  }

  if (wanted !== NOWHERE && next[wanted] === NOWHERE) {
    next[graph.predecessors[2 * wanted]] = wanted;
    next[wanted] = leadsTo[2 * wanted];
  }
  return next;
}

/** The cells of a cycle after one, up to another. */
export function followCycle(next: Int32Array, from: Cell, to: Cell): Cell[] {
  const route: Cell[] = [];
  for (let cell = from; cell !== to; cell = next[cell]) route.push(next[cell]);
  return route;
}
