// Most positions need no search: the snake has a path that no other head can reach in time.
import { type Cell, NOWHERE } from '../../engine/board/grid.ts';
import { bodyOf } from '../../engine/core/body.ts';
import { FREE, foodsOf, hasFood, type Position, type Snake, WALL } from '../../engine/core/position.ts';

const NEVER = 0x7fff;

/** Cells tried before it gives up and leaves the question to the search. */
const MAX_TRIES = 300;

/** Proves that a snake can live for some more steps. Its tables, of steps from now, are reused for one game. */
export class SafePath {
  /** The soonest that each cell can be free, and the latest, if no head enters it. */
  readonly #soonest: Int16Array;
  readonly #latest: Int16Array;
  /** The soonest that another snake's head can be in it. */
  readonly #reached: Int16Array;
  #tries = 0;

  constructor(area: number) {
    this.#soonest = new Int16Array(area);
    this.#latest = new Int16Array(area);
    this.#reached = new Int16Array(area);
  }

  /** False only means that this could not show it. */
  exists(position: Position, seat: number, steps: number): boolean {
    const snake = position.snakes[seat];
    this.#timeBodies(position, snake, steps);
    this.#floodFromRivals(position, seat, steps);
    this.#tries = 0;
    return this.#walk(position, snake, snake.head, 0, steps, snake.health, 0);
  }

  #timeBodies(position: Position, own: Snake, steps: number): void {
    const { rules, snakes } = position;
    const mostGrowth = rules.growth * Math.min(steps, foodsOf(position).length);
    this.#soonest.fill(0);
    this.#latest.fill(0);
    for (const snake of snakes) {
      bodyOf(position, snake).forEach((cell, index) => {
        const leaves = rules.constrictor ? NEVER : Math.min(NEVER, snake.length - index + snake.growth);
        // Its own meals are counted along the path.
        this.#soonest[cell] = leaves;
        this.#latest[cell] = Math.min(NEVER, leaves + (snake === own ? 0 : mostGrowth));
      });
    }
  }

  #floodFromRivals({ grid, cells, snakes }: Position, seat: number, steps: number): void {
    const reached = this.#reached.fill(NEVER);
    let frontier = snakes.filter((snake) => snake.seat !== seat && snake.lives > 0).map(({ head }) => head);
    for (let time = 1; time <= steps; time++) {
      const next: Cell[] = [];
      for (const from of frontier) {
        let isWaiting = false;
        for (let side = 4 * from; side < 4 * from + 4; side++) {
          const cell = grid.neighbours[side];
          if (cell === NOWHERE || cells[cell] === WALL || reached[cell] !== NEVER) continue;
          if (this.#soonest[cell] > time) {
            isWaiting = true;
          } else {
            reached[cell] = time;
            next.push(cell);
          }
        }
        if (isWaiting) next.push(from);
      }
      frontier = next;
    }
  }

  #walk(
    position: Position,
    snake: Snake,
    from: Cell,
    time: number,
    steps: number,
    health: number,
    grown: number,
  ): boolean {
    if (time === steps) return true;
    const { grid, cells, rules, hazards } = position;
    for (let side = 4 * from; side < 4 * from + 4 && this.#tries < MAX_TRIES; side++) {
      const cell = grid.neighbours[side];
      if (cell === NOWHERE || cells[cell] === WALL || this.#reached[cell] <= time + 1) continue;
      const opens = this.#latest[cell];
      if (opens > 0 && opens + grown > time + 1) continue;
      const isFed = opens === 0 && cells[cell] === FREE && hasFood(position, cell);
      const left = isFed
        ? rules.health
        : Math.min(rules.health, health - 1 - (hazards?.[cell] ?? 0) * rules.hazardDamage);
      if (rules.health > 0 && left <= 0) continue;

      this.#tries++;
      this.#latest[cell] = rules.constrictor
        ? NEVER
        : Math.min(NEVER, time + 1 + snake.length + snake.growth);
      const kept = rules.constrictor ? rules.health : left;
      const isSafe = this.#walk(
        position,
        snake,
        cell,
        time + 1,
        steps,
        kept,
        grown + (isFed ? rules.growth : 0),
      );
      this.#latest[cell] = opens;
      if (isSafe) return true;
    }
    return false;
  }
}
