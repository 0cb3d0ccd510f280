import { type Cell, distance, NOWHERE } from '../../engine/board/grid.ts';
import { hasFood, type Position, type Snake, WALL } from '../../engine/core/position.ts';
import { centreOf } from '../../engine/maps/starts.ts';
import { DistanceMap } from '../distance-map.ts';
import { hungerOf, nearestFood } from '../survival.ts';

/** How many steps behind a rival a snake still races it for the prize. */
const MAX_STEPS_BEHIND = 4;
/** Steps without a meal, for each cell of width and height, after which the rivals are taken to have given up. */
const STALLED_RACE_STEPS_PER_CELL = 1;
/** A hungrier snake cannot afford to wait for the next food. */
const MAX_WAITING_HUNGER = 0.3;

/** Where a snake is heading: the nearest food, or when that race is lost the middle, which is nearest to the next one. */
export class Goal {
  readonly #middle: Cell;
  readonly #toFood: DistanceMap;
  readonly #toMiddle: DistanceMap;
  #food: Cell = NOWHERE;
  #isExtraFood = false;
  #isRacing = false;

  constructor(position: Position) {
    this.#middle = middleOf(position);
    this.#toFood = new DistanceMap(position.grid);
    this.#toMiddle = new DistanceMap(position.grid);
  }

  /** Call with the real position, before asking about any that follow from it. */
  choose(position: Position, snake: Snake): void {
    const { grid, prize, snakes, steps, lastMeal } = position;
    const food = nearestFood(position, snake.head);
    this.#food = food;
    this.#isExtraFood = food !== prize.cell;
    if (food === NOWHERE) return;
    const stepsOf = ({ head }: Snake): number => this.#toFood.between(position, food, head);
    const isBeaten = snakes.some(
      (rival) => rival.lives > 0 && stepsOf(rival) + MAX_STEPS_BEHIND < stepsOf(snake),
    );
    this.#isRacing =
      !isBeaten ||
      grid.wrap ||
      hungerOf(position, snake) > MAX_WAITING_HUNGER ||
      steps - lastMeal > STALLED_RACE_STEPS_PER_CELL * (grid.width + grid.height);
  }

  stepsFrom(position: Position, cell: Cell): number {
    if (this.#food === NOWHERE) return 0;
    if (!this.#isRacing) return this.#toMiddle.between(position, this.#middle, cell);
    if (this.#isExtraFood)
      return hasFood(position, this.#food) ? this.#toFood.between(position, this.#food, cell) : 0;
    const { prize, rules } = position;
    if (prize.cell === NOWHERE) return 0;
    // Among walls, following a prize that runs would take a flood fill for every position.
    return this.#toFood.between(position, rules.map ? this.#food : prize.cell, cell);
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
