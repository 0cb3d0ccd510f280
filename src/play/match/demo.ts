import { advance, createGame, type Game } from '../../engine/core/game.ts';
import type { Position } from '../../engine/core/position.ts';
import { isOver } from '../../engine/core/runner.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import { directionOf, firstLargest } from '../../learn/actions.ts';
import type { Model } from '../../learn/network/model.ts';
import { type Evaluate, evaluator } from '../../learn/network/network.ts';
import { blankSenses, SENSES, type Sense } from '../../learn/senses/senses.ts';
import { freshSeed } from '../setup.ts';
import { Clock } from './clock.ts';
import { Pace } from './pace.ts';

/** How long a finished game stays to be seen. */
const LINGER_MS = 700;

/** What a network makes of the position that it is about to move in. */
export interface Thought {
  readonly senses: Float32Array;
  readonly values: readonly number[];
  readonly action: number;
}

/** A network playing game after game, with its senses and outputs open to view. */
export class Demo {
  playing = true;
  readonly pace = new Pace();
  lastScore: number | undefined;
  readonly #rules: Rules;
  readonly #clock = new Clock();
  #game: Game;
  #mind!: { model: Model; sense: Sense; evaluate: Evaluate };
  #lingered = 0;

  constructor(rules: Rules, model: Model) {
    this.#rules = rules;
    this.#game = createGame(rules, freshSeed());
    this.model = model;
  }

  get model(): Model {
    return this.#mind.model;
  }

  /** A newer network takes over in the middle of a game. */
  set model(model: Model) {
    this.#mind = { model, sense: SENSES[model.senses].create(), evaluate: evaluator(model.network) };
  }

  get position(): Position {
    return this.#game.position;
  }

  get progress(): number {
    return this.playing ? this.#clock.progress : 1;
  }

  get isOver(): boolean {
    return isOver(this.position);
  }

  think(): Thought {
    const { model, sense, evaluate } = this.#mind;
    const senses = blankSenses(model.senses);
    sense(this.position, 0, senses);
    const values = Array.from(evaluate(senses));
    return { senses, values, action: firstLargest(values) };
  }

  /** Plays the move that `think` shows, or after a game's end starts the next. */
  step(): void {
    if (this.isOver) this.restart();
    else advance(this.#game, [{ turn: ({ snakes }) => directionOf(snakes[0].heading, this.think().action) }]);
  }

  restart(): void {
    this.lastScore = this.isOver ? this.position.snakes[0].score : undefined;
    this.#game = createGame(this.#rules, freshSeed());
    this.#lingered = 0;
  }

  tick(now: number): void {
    const elapsed = this.#clock.frame(now);
    if (!this.playing) return;
    if (this.isOver) {
      this.#clock.settle(elapsed, this.#rules.speed);
      this.#lingered += elapsed;
      if (this.#lingered >= LINGER_MS) this.restart();
      return;
    }
    this.#clock.run(elapsed, this.#rules.speed * this.pace.multiple, () => {
      this.step();
      return !this.isOver;
    });
  }
}
