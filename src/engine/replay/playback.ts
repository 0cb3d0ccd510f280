import { createGame } from '../core/game.ts';
import type { Position } from '../core/position.ts';
import type { Replay } from './replay.ts';
import { Timeline } from './timeline.ts';
import { trackPlayer } from './track.ts';

/** A replay that can be wound to any step. */
export class Playback {
  readonly steps: number;
  readonly #timeline: Timeline;

  constructor({ rules, tracks, result }: Replay) {
    this.steps = result.steps;
    this.#timeline = new Timeline(createGame(rules, result.seed), tracks.map(trackPlayer), result.steps);
  }

  get position(): Position {
    return this.#timeline.game.position;
  }

  /** Winds to the position after a step, kept within the game. */
  seek(step: number): Position {
    this.#timeline.seek(step);
    return this.position;
  }
}
