import { clamp } from '../../base/clamp.ts';
import { advance, copyGame, createGame, type Game } from '../core/game.ts';
import type { Player } from '../core/player.ts';
import type { Position } from '../core/position.ts';
import type { Replay } from './replay.ts';
import { trackPlayer } from './track.ts';

/** Enough that a jump is quick in the longest game, and few enough to hold on the largest board. */
const MAX_SNAPSHOTS = 128;
const MIN_SNAPSHOT_GAP = 256;

/** A replay that can be wound to any step. Going back starts from a snapshot taken on the way forward. */
export class Playback {
  readonly steps: number;
  readonly #players: Player[];
  readonly #snapshots: Game[];
  readonly #gap: number;
  #game: Game;

  constructor({ rules, tracks, result }: Replay) {
    this.steps = result.steps;
    this.#players = tracks.map(trackPlayer);
    this.#gap = Math.max(MIN_SNAPSHOT_GAP, Math.ceil(result.steps / MAX_SNAPSHOTS));
    this.#game = createGame(rules, result.seed);
    this.#snapshots = [copyGame(this.#game)];
  }

  get position(): Position {
    return this.#game.position;
  }

  /** Winds to the position after a step, kept within the game. */
  seek(step: number): Position {
    const target = clamp(step, 0, this.steps);
    const nearest = this.#snapshots[Math.min(this.#snapshots.length - 1, Math.floor(target / this.#gap))];
    if (target < this.position.steps || nearest.position.steps > this.position.steps) {
      this.#game = copyGame(nearest);
    }
    const { position } = this.#game;
    while (position.steps < target && position.end === null) {
      advance(this.#game, this.#players);
      if (position.steps === this.#snapshots.length * this.#gap) this.#snapshots.push(copyGame(this.#game));
    }
    return position;
  }
}
