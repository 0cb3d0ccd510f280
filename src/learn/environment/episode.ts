import { checkArgument } from '../../base/arguments.ts';
import { InputError } from '../../base/errors.ts';
import { Events } from '../../engine/core/events.ts';
import { advance, createGame, type Game } from '../../engine/core/game.ts';
import { type Player, STRAIGHT, type Turn } from '../../engine/core/player.ts';
import { isOver, seatBot } from '../../engine/core/runner.ts';
import { step } from '../../engine/core/step.ts';
import { Recorder } from '../../engine/replay/recorder.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import type { RulesetName } from '../../engine/rules/rulesets.ts';
import { directionOf } from '../actions.ts';
import type { Task } from './task.ts';

interface EpisodeOptions {
  /** Where to write observations, if not in an array of its own. */
  readonly into?: Float32Array;
  /** Whether to keep what `replay` needs. */
  readonly isRecorded?: boolean;
}

export function checkAction(action: number): void {
  checkArgument(action === 0 || action === 1 || action === 2, 'An action', '0, 1 or 2', action);
}

/** A game as the learner in its first seat sees it. It changes in place, so that a step allocates nothing. */
export class Episode {
  game: Game;
  /** By seat. */
  players: readonly Player[] = [];
  readonly senses: Float32Array;
  readonly #task: Task;
  readonly #isRecorded: boolean;
  readonly #learner: Player = { turn: () => this.#turn };
  #turn: Turn = STRAIGHT;
  #recorder: Recorder | undefined;
  #previousRecorder: Recorder | undefined;

  constructor(task: Task, seed: number, { into, isRecorded = false }: EpisodeOptions = {}) {
    this.#task = task;
    this.#isRecorded = isRecorded;
    this.senses = into ?? new Float32Array(task.observationSize);
    this.game = this.reset(seed);
  }

  /** Rivals that are left when the learner has died do not play on. */
  get isOver(): boolean {
    const { position } = this.game;
    return isOver(position) || position.snakes[0].lives === 0;
  }

  /** Whether it is over by the game's own rules, and not for want of steps. */
  get isTerminated(): boolean {
    const { end, snakes } = this.game.position;
    return end === 'crashed' || end === 'won' || snakes[0].lives === 0;
  }

  reset(seed: number): Game {
    const game = createGame(this.#task.rules, seed);
    if (this.#recorder && this.game.position.steps > 0) this.#previousRecorder = this.#recorder;
    if (this.#isRecorded) this.#recorder = new Recorder(game);
    this.game = game;
    this.players = [
      this.#learner,
      ...this.#task.opponents.map((bot, index) => seatBot(bot, game, index + 1)),
    ];
    this.observe();
    return game;
  }

  observe(): void {
    const { position } = this.game;
    // A battle takes its dead off the board, and so leaves nothing to sense from.
    if (position.rules.mode === 'battle' && position.snakes[0].lives === 0) this.senses.fill(0);
    else this.#task.sense(position, 0, this.senses);
  }

  /** Plays an action, and returns its reward. */
  act(action: number): number {
    const { position, turns, random } = this.game;
    const { rules, rewards } = this.#task;
    const snake = position.snakes[0];
    this.#turn = turns[0] = directionOf(snake.heading, action);
    if (this.players.length === 1) step(position, turns, random);
    else advance(this.game, this.players);
    this.#recorder?.record();
    this.observe();

    if (rules.mode === 'battle' && this.isOver) return position.winner === 0 ? rewards.win : rewards.crash;
    if (snake.events & Events.ate) return rewards.food;
    return snake.events & (Events.blocked | Events.died) || this.isOver ? rewards.crash : rewards.step;
  }

  /** This game so far, or with `previous` the last one that a reset ended. */
  replay({ previous = false, ruleset, bots }: ReplayOptions): Replay {
    const recorder = previous ? this.#previousRecorder : this.#recorder;
    if (!recorder) throw new InputError('There is no previous game yet');
    const { rules, opponents } = this.#task;
    return recorder.finish(
      ruleset ?? rulesetLike(rules),
      bots ?? ['learner', ...opponents.map(() => 'opponent')],
    );
  }
}

export interface ReplayOptions {
  /** The game before the last reset, in place of the one under way. */
  readonly previous?: boolean;
  /** What to call its rules, which a replay holds in full. */
  readonly ruleset?: RulesetName;
  /** What to call each snake. */
  readonly bots?: readonly string[];
}

function rulesetLike({ mode, moves }: Rules): RulesetName {
  if (mode === 'solo') return 'neuro';
  return moves === 'together' ? 'arena' : 'battle';
}
