import { randomBelow, sideStream } from '../../../base/random.ts';
import { distance, NOWHERE } from '../../../engine/board/grid.ts';
import { Events } from '../../../engine/core/events.ts';
import { createGame, type Game } from '../../../engine/core/game.ts';
import { type Player, STRAIGHT } from '../../../engine/core/player.ts';
import { isOver, seatBot } from '../../../engine/core/runner.ts';
import { step } from '../../../engine/core/step.ts';
import type { Rules } from '../../../engine/rules/rules.ts';
import { directionOf } from '../../actions.ts';
import { OPPONENTS } from '../opponents.ts';
import { isContest } from '../plan/boards.ts';
import type { Plan } from '../plan/plan.ts';
import { trainingSeed } from '../scoring.ts';

/** A game is cut off here, so that a checkpoint, which holds its moves, stays small. */
const MAX_STEPS = 20_000;

/** Where no step limit lets the longest snake win, food is only a means, and must not be worth more than winning. */
const MEANS_SHARE = 0.2;

/**
 * Alone, a snake that goes this many steps for each cell without a meal has lost. Were circling safe, a model, which
 * has no chance moves to break out with, would circle for ever.
 */
const HUNGRY_STEPS_PER_CELL = 1.5;

/** One of the places in which games are played one after another. Each game follows from the place and its number. */
export class TrainingGame {
  game!: Game;
  /** The learner's. */
  seat = 0;
  /** Games that have ended here. */
  round: number;
  /** By seat: the actions for the next step, of the learner and of any earlier selves. */
  readonly actions: Uint8Array;
  /** The seats that networks play, the learner's first. */
  networkSeats: number[] = [];
  readonly discount: number;
  readonly #plan: Plan;
  readonly #rules: Rules;
  readonly #seed: number;
  #bots: (Player | undefined)[] = [];

  constructor(plan: Plan, place: number, round: number) {
    this.#plan = plan;
    this.#rules = plan.boards[place % plan.boards.length];
    this.discount = isContest(this.#rules) ? plan.settings.battleDiscount : plan.settings.discount;
    this.#seed = sideStream(plan.seed, place).state;
    this.actions = new Uint8Array(this.#rules.players);
    this.round = round;
    this.#start();
  }

  /** Whether nothing follows for the learner. */
  get hasEnded(): boolean {
    const { position } = this.game;
    const isStarved = position.steps - position.lastMeal > HUNGRY_STEPS_PER_CELL * position.grid.area;
    return (
      isOver(position) || position.snakes[this.seat].lives === 0 || (isStarved && !isContest(this.#rules))
    );
  }

  get isCutOff(): boolean {
    return this.game.position.steps >= MAX_STEPS;
  }

  next(): void {
    this.round++;
    this.#start();
  }

  /** Plays a step with `actions`, and returns the learner's reward. */
  play(): number {
    const { position, turns, random } = this.game;
    const snake = position.snakes[this.seat];
    const chased = position.rules.prize === 'running' ? position.prize.cell : NOWHERE;
    const from = snake.head;
    for (let seat = 0; seat < turns.length; seat++) {
      const { lives, heading } = position.snakes[seat];
      if (lives === 0) turns[seat] = STRAIGHT;
      else turns[seat] = this.#bots[seat]?.turn(position, seat) ?? directionOf(heading, this.actions[seat]);
    }
    step(position, turns, random);

    const { foodReward, crashPenalty, stepPenalty, winReward, chaseReward } = this.#plan.settings;
    if (position.winner === this.seat) return winReward;
    const hasRivals = isContest(this.#rules);
    if (this.hasEnded) return hasRivals ? -winReward : -crashPenalty;
    const share = hasRivals && this.#rules.stepLimit === 0 ? MEANS_SHARE : 1;
    if (snake.events & (Events.ate | Events.unlocked)) return share * foodReward;
    if (snake.events & (Events.blocked | Events.died | Events.poisoned)) return -share * crashPenalty;
    // Moves at random never catch a prize that runs, so there would be nothing to learn from.
    const gained =
      chased === NOWHERE
        ? 0
        : distance(position.grid, from, chased) - distance(position.grid, snake.head, chased);
    return chaseReward * Math.sign(gained) - stepPenalty;
  }

  #start(): void {
    const { against, settings } = this.#plan;
    const random = sideStream(this.#seed, this.round);
    const game = createGame(this.#rules, trainingSeed(random));
    const { snakes, freeCells } = game.position;
    this.game = game;
    this.seat = randomBelow(random, snakes.length);
    this.networkSeats = [this.seat];
    this.#bots = snakes.map(({ seat }) => {
      if (seat === this.seat) return undefined;
      const name = against[randomBelow(random, against.length)];
      if (name !== 'self') return seatBot(OPPONENTS[name], game, seat);
      this.networkSeats.push(seat);
      return undefined;
    });
    if (snakes.length === 1 && randomBelow(random, 2) === 0)
      snakes[0].growth += randomBelow(random, (freeCells * settings.headStart) / 100);
  }
}
