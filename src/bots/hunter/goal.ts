import { type Cell, distance, NOWHERE } from '../../engine/board/grid.ts';
import { type Position, type Snake, WALL } from '../../engine/core/position.ts';
import { centreOf } from '../../engine/maps/starts.ts';
import { DistanceMap } from '../distance-map.ts';

/** How many steps behind a rival a snake still races it for the prize. */
const MAX_STEPS_BEHIND = 4;
/** Steps without a meal, for each cell of width and height, after which the rivals are taken to have given up. */
const STALLED_RACE_STEPS_PER_CELL = 1;

/** Where a snake is heading: the prize, or when that race is lost the middle, which is nearest to the next one. */
export class Goal {
  readonly #middle: Cell;
  readonly #toPrize: DistanceMap;
  readonly #toMiddle: DistanceMap;
  #prize: Cell = NOWHERE;
  #isRacing = false;

  constructor(position: Position) {
    this.#middle = middleOf(position);
    this.#toPrize = new DistanceMap(position.grid);
    this.#toMiddle = new DistanceMap(position.grid);
  }

  /** Call with the real position, before asking about any that follow from it. */
  choose(position: Position, snake: Snake): void {
    const { grid, prize, snakes, steps, lastMeal } = position;
    this.#prize = prize.cell;
    if (prize.cell === NOWHERE) return;
    const stepsOf = ({ head }: Snake): number => this.#toPrize.between(position, prize.cell, head);
    const isBeaten = snakes.some(
      (rival) => rival.lives > 0 && stepsOf(rival) + MAX_STEPS_BEHIND < stepsOf(snake),
    );
    this.#isRacing =
      !isBeaten || grid.wrap || steps - lastMeal > STALLED_RACE_STEPS_PER_CELL * (grid.width + grid.height);
  }

  stepsFrom(position: Position, cell: Cell): number {
    if (this.#prize === NOWHERE) return 0;
    if (!this.#isRacing) return this.#toMiddle.between(position, this.#middle, cell);
    const { prize, rules } = position;
    if (prize.cell === NOWHERE) return 0;
    // Among walls, following a prize that runs would take a flood fill for every position.
    return this.#toPrize.between(position, rules.map ? this.#prize : prize.cell, cell);
  }
}

function middleOf({ grid, cells }: Position): Cell {
  const centre = centreOf(grid);
  let middle = centre;
  let least = Infinity;
  cells.forEach((content, cell) => {
    if (content === WALL || distance(grid, centre, cell) >= least) return;
    middle = cell;
    least = distance(grid, centre, cell);
  });
  return middle;
}
