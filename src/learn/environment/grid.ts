import { sectionAhead } from '../../engine/core/body.ts';
import { foodsOf, type Position, SHIELD, WALL } from '../../engine/core/position.ts';
import { SENSE_STEPS } from '../senses/rich.ts';

/** Of the board's size each, listed row by row. `head` is the first of four, one for each direction. */
const PLANES = { wall: 0, body: 1, head: 2, rivalBody: 6, rivalHead: 7, food: 8, hazard: 9 };

export const GRID_PLANES = 10;

/** The whole board, unturned. Its size goes with the board's, so no model file can take it. */
export function senseGrid(position: Position, seat: number, into: Float32Array): void {
  const { grid, cells, hazards, items, snakes } = position;
  const { area } = grid;
  into.fill(0);
  for (let cell = 0; cell < area; cell++) {
    if (cells[cell] === WALL || cells[cell] === SHIELD) into[PLANES.wall * area + cell] = 1;
    if (hazards !== null && hazards[cell] > 0) into[PLANES.hazard * area + cell] = 1;
  }
  for (const cell of foodsOf(position)) into[PLANES.food * area + cell] = 1;
  for (const { kind, cell } of items) {
    if (kind === 'poison') into[PLANES.hazard * area + cell] = 1;
    else if (kind === 'golden' || kind === 'portal') into[PLANES.food * area + cell] = 1;
  }
  for (const snake of snakes) {
    if (snake.length === 0) continue;
    const isOwn = snake.seat === seat;
    const body = (isOwn ? PLANES.body : PLANES.rivalBody) * area;
    // Rising toward the head shows the order in which a body leaves its cells.
    for (let section = 1, cell = snake.tail; section <= snake.length; section++) {
      into[body + cell] = Math.ceil((SENSE_STEPS * section) / snake.length) / SENSE_STEPS;
      cell = sectionAhead(position, snake, cell);
    }
    into[(isOwn ? PLANES.head + snake.heading : PLANES.rivalHead) * area + snake.head] = 1;
  }
}
