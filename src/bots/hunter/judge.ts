import { NOWHERE } from '../../engine/board/grid.ts';
import { Events } from '../../engine/core/events.ts';
import type { Position, Snake } from '../../engine/core/position.ts';
import { Goal } from './goal.ts';
import { Territory } from './territory.ts';

// Worth is counted in sections.

/** Beyond anything that a game still going can be worth. */
const DECIDED = 1e9;
/** A prize, on top of the sections that it brings. */
const MEAL = 3;
/** The whole board as territory. More, and the hunter would rather hold the middle than eat. */
const BOARD = 0.3;
/** Times the logarithm of a snake's room, so that the last few cells count most. */
const ELBOW_ROOM = 0.5;
/** Each step that a shut-in snake must wait with nowhere to go. */
const SHORTFALL = 0.7;
/** Being shut in where a crash kills. */
const DOOM = 50;
/** Divided by a snake's length: a short one has few sections to spare. */
const FRAILTY = 10;
/** Each step left with a bonus, up to `BONUS_STEPS`. */
const BONUS = 0.02;
const BONUS_STEPS = 100;
/** Each step nearer to the prize. */
const PULL = 0.1;
/** How much more food counts once as many steps as the board has cells have passed without a meal. */
const HUNGER = 2;

/** The share of its room that a snake can expect to coil into. */
const USABLE = 0.8;
/** The share of a meal that being first to it is worth, which halves at `CLAIM_STEPS` away. */
const CLAIM = 0.6;
const CLAIM_STEPS = 20;
/** The cells that one survey shares out: all of the usual board, and the options on a large one. */
const HORIZON = 1300;

/** Says how good positions are for one snake. */
export class Judge {
  /** The work that the last verdict took, in cells. */
  work = 0;
  readonly #territory: Territory;
  readonly #goal: Goal;
  /** Grows while nobody eats, until a prize is worth a risk. Otherwise it could circle for ever. */
  #appetite = 1;

  constructor(position: Position) {
    this.#territory = new Territory(position.grid);
    this.#goal = new Goal(position);
  }

  /** Call with the real position before judging any that follow from it. */
  prepare(position: Position, seat: number): void {
    this.#goal.choose(position, position.snakes[seat]);
    this.#appetite = 1 + HUNGER * ((position.steps - position.lastMeal) / position.grid.area) ** 2;
  }

  /** How far ahead of its rivals a snake is. */
  verdict(position: Position, seat: number): number {
    const snake = position.snakes[seat];
    this.work = 0;
    const outcome = outcomeFor(position, snake);
    if (outcome !== undefined) return outcome;

    this.work = this.#territory.survey(position, HORIZON);
    const lead = this.#worthOf(position, snake) - this.#worthOfRivals(position, snake);
    const food = MEAL * mealsAhead(position, snake) - PULL * this.#goal.stepsFrom(position, snake.head);
    return lead + this.#appetite * food;
  }

  /** The strongest counts most, since it is the one to beat at the step limit. */
  #worthOfRivals(position: Position, snake: Snake): number {
    const { snakes } = position;
    if (snakes.length === 1) return 0;
    let strongest = -Infinity;
    let total = 0;
    for (const rival of snakes) {
      if (rival === snake) continue;
      const worth = this.#worthOf(position, rival);
      strongest = Math.max(strongest, worth);
      total += worth;
    }
    return (strongest + total / (snakes.length - 1)) / 2;
  }

  #worthOf(position: Position, snake: Snake): number {
    const { rules, grid, steps } = position;
    // Less than any living snake, however hopeless.
    if (snake.lives === 0) return -FRAILTY - (rules.crash === 'fatal' ? DOOM : 0);

    const stepsLeft = rules.stepLimit > 0 ? rules.stepLimit - steps : Infinity;
    const room = this.#territory.isConfined(snake.seat) ? this.#territory.roomOf(snake.seat) : HORIZON;
    const length =
      snake.length + Math.min(snake.growth, stepsLeft) - this.#lossOf(position, snake, room, stepsLeft);
    const body = length - FRAILTY / Math.max(1, length);
    const space = ELBOW_ROOM * Math.log1p(room) + (BOARD * room) / Math.min(grid.area, HORIZON);
    const bonuses = Math.min(BONUS_STEPS, snake.doubleHead) + Math.min(BONUS_STEPS, snake.immortality);
    return body + space + BONUS * bonuses + this.#claimOf(position, snake);
  }

  /** What a snake stands to lose if its room runs out before a way out opens. */
  #lossOf({ rules }: Position, snake: Snake, room: number, stepsLeft: number): number {
    const wait = Math.min(this.#territory.waitOf(snake.seat), snake.length + snake.growth, stepsLeft);
    const shortfall = wait - USABLE * room - snake.immortality;
    if (shortfall <= 0) return 0;
    return rules.crash === 'fatal' ? DOOM + shortfall : SHORTFALL * shortfall;
  }

  #claimOf({ prize, rules }: Position, { seat }: Snake): number {
    const share = prize.cell === NOWHERE ? 0 : this.#territory.shareOf(seat, prize.cell);
    if (share === 0) return 0;
    const nearness = CLAIM_STEPS / (CLAIM_STEPS + this.#territory.stepsTo(prize.cell));
    return share * nearness * CLAIM * (MEAL + rules.growth);
  }
}

function mealsAhead({ snakes }: Position, snake: Snake): number {
  let meals = snake.score;
  for (const rival of snakes) if (rival !== snake) meals -= rival.score / (snakes.length - 1);
  return meals;
}

/** The worth of a game that is over for a snake: the sooner a win and the later a loss, the better. */
function outcomeFor({ snakes, steps, winner, end }: Position, snake: Snake): number | undefined {
  const hasRivals = snakes.length > 1;
  if (winner === snake.seat) return DECIDED - steps;
  // Going down together is a draw, but one to take only in place of a loss.
  if (snake.events & Events.died) return steps - (hasRivals && end === 'crashed' ? DECIDED / 2 : DECIDED);
  if (hasRivals && end === 'limit') return winner === null ? 0 : steps + snake.length - DECIDED;
  return undefined;
}
