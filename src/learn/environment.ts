import { checkArgument, checkObject, checkOptions, checkText } from '../base/arguments.ts';
import { InputError } from '../base/errors.ts';
import { choiceField, parseField } from '../base/field.ts';
import { checkRules } from '../engine/core/arguments.ts';
import { Events } from '../engine/core/events.ts';
import { createGame, type Game } from '../engine/core/game.ts';
import type { Position } from '../engine/core/position.ts';
import { isOver } from '../engine/core/runner.ts';
import { step } from '../engine/core/step.ts';
import { createRules } from '../engine/rules/parse.ts';
import type { Rules } from '../engine/rules/rules.ts';
import { ACTIONS, directionOf } from './actions.ts';
import { blankSenses, SENSES, SENSES_NAMES, type Sense, type SensesName } from './senses/senses.ts';

export interface Rewards {
  readonly food: number;
  /** For a crash, and for running out of steps. */
  readonly crash: number;
  /** For any other step. */
  readonly step: number;
}

const DEFAULT_REWARDS: Rewards = { food: 10, crash: -10, step: -0.01 };

/** A solo game as a learner sees it. It changes in place, so that a step allocates nothing. */
export class Episode {
  game: Game;
  readonly senses: Float32Array;
  readonly #rules: Rules;
  readonly #rewards: Rewards;
  readonly #sense: Sense;

  constructor(rules: Rules, senses: SensesName, rewards: Rewards, seed: number) {
    this.#rules = rules;
    this.#rewards = rewards;
    this.#sense = SENSES[senses].create();
    this.senses = blankSenses(senses);
    this.game = this.reset(seed);
  }

  get isOver(): boolean {
    return isOver(this.game.position);
  }

  reset(seed: number): Game {
    this.game = createGame(this.#rules, seed);
    this.#sense(this.game.position, 0, this.senses);
    return this.game;
  }

  /** Plays an action, and returns its reward. */
  act(action: number): number {
    const { position, turns, random } = this.game;
    const snake = position.snakes[0];
    turns[0] = directionOf(snake.heading, action);
    step(position, turns, random);
    this.#sense(position, 0, this.senses);
    if (snake.events & Events.ate) return this.#rewards.food;
    return snake.events & (Events.blocked | Events.died) || this.isOver
      ? this.#rewards.crash
      : this.#rewards.step;
  }
}

export interface EnvironmentOptions {
  readonly senses?: SensesName;
  /** Any solo rules; `neuro` if left out. */
  readonly rules?: Rules;
  readonly rewards?: Partial<Rewards>;
}

export interface StepResult {
  readonly observation: Float32Array;
  readonly reward: number;
  /** The game itself ended, by a crash or a full board, so nothing follows this state. */
  readonly terminated: boolean;
  /** It was cut off by a step limit, in a state that could have gone on. */
  readonly truncated: boolean;
  readonly score: number;
}

export interface Environment {
  readonly observationSize: number;
  /** 0 is straight, 1 turns right and 2 turns left. */
  readonly actionCount: number;
  /** The whole board, for senses of your own. */
  readonly position: Position;
  /** Starts the game that `serpentry run` plays with this seed, and returns the first observation. */
  reset(seed: number): Float32Array;
  step(action: number): StepResult;
}

/** The game for a learning algorithm of your own. Each observation is a fresh array, yours to keep. */
export function createEnvironment(options: EnvironmentOptions = {}): Environment {
  checkObject('createEnvironment: the options', options);
  const { senses = 'basic', rules = createRules('neuro'), rewards } = options;
  checkText('createEnvironment: senses', senses);
  checkRules('createEnvironment: rules', rules);
  if (rules.mode !== 'solo') throw new InputError('An environment needs solo rules');
  const episode = new Episode(
    rules,
    parseField(choiceField(SENSES_NAMES), 'senses', senses),
    withDefaults(rewards ?? {}),
    0,
  );
  return {
    observationSize: episode.senses.length,
    actionCount: ACTIONS,
    get position() {
      return episode.game.position;
    },
    reset(seed) {
      episode.reset(seed);
      return episode.senses.slice();
    },
    step(action) {
      checkArgument(action === 0 || action === 1 || action === 2, 'An action', '0, 1 or 2', action);
      if (episode.isOver) throw new InputError('This game is over; call reset to start another');
      const reward = episode.act(action);
      const { end, snakes } = episode.game.position;
      const terminated = end === 'crashed' || end === 'won';
      const truncated = episode.isOver && !terminated;
      return { observation: episode.senses.slice(), reward, terminated, truncated, score: snakes[0].score };
    },
  };
}

function withDefaults(rewards: Partial<Rewards>): Rewards {
  checkOptions('createEnvironment: rewards', rewards, Object.keys(DEFAULT_REWARDS));
  const given = Object.entries(rewards).filter(([, reward]) => reward !== undefined);
  for (const [name, reward] of given) {
    const isNumber = typeof reward === 'number' && !Number.isNaN(reward);
    checkArgument(isNumber, `createEnvironment: rewards.${name}`, 'a number', reward);
  }
  return { ...DEFAULT_REWARDS, ...Object.fromEntries(given) };
}
