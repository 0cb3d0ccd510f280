import { checkArgument, isNumeric } from '../../base/arguments.ts';
import type { Position } from '../core/position.ts';
import { checkReplay, type Replay } from './replay.ts';
import { startGame } from './script.ts';
import { Timeline } from './timeline.ts';
import { trackPlayer } from './track.ts';

/** A replay that can be wound to any step. */
export class Playback {
  readonly steps: number;
  readonly #timeline: Timeline;

  constructor(replay: Replay) {
    checkReplay('Playback: the replay', replay);
    const { rules, tracks, result, script } = replay;
    this.steps = result.steps;
    this.#timeline = new Timeline(
      startGame(rules, result.seed, script),
      tracks.map(trackPlayer),
      result.steps,
      script,
    );
  }

  get position(): Position {
    return this.#timeline.game.position;
  }

  /** Winds to the position after a step, kept within the game. */
  seek(step: number): Position {
    checkArgument(isNumeric(step), 'seek: the step', 'a number', step);
    this.#timeline.seek(step);
    return this.position;
  }
}
