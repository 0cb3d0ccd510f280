import { type Position, speedOf } from '../../engine/core/position.ts';
import { Playback } from '../../engine/replay/playback.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { Clock } from './clock.ts';
import { PACE_KEYS, Pace } from './pace.ts';
import type { RoundListener } from './round.ts';

/** A replay being watched: playing, paused, stepped or wound. Browser and terminal both drive this. */
export class Viewer {
  playing = true;
  readonly pace = new Pace();
  readonly replay: Replay;
  readonly #playback: Playback;
  readonly #clock = new Clock();
  readonly #stepped: RoundListener['stepped'];

  constructor(replay: Replay, stepped?: RoundListener['stepped']) {
    this.replay = replay;
    this.#playback = new Playback(replay);
    this.#stepped = stepped;
  }

  get position(): Position {
    return this.#playback.position;
  }

  get progress(): number {
    return this.#clock.progress;
  }

  /** How many times the game's own speed it is going at. */
  get speedFactor(): number {
    return this.playing ? this.pace.multiple : 1;
  }

  get atEnd(): boolean {
    return this.position.steps === this.#playback.steps;
  }

  togglePlay(): void {
    if (!this.playing && this.atEnd) this.seek(0);
    this.playing = !this.playing;
  }

  /** Pauses at a step. */
  seek(step: number): void {
    this.playing = false;
    this.#clock.progress = 1;
    this.#playback.seek(step);
  }

  /** Acts on a key, and tells whether it is one of the viewer's. */
  pressKey(code: string): boolean {
    const { steps } = this.position;
    const last = this.#playback.steps;
    const tenth = Math.ceil(last / 10);
    const targets: Record<string, number> = {
      ArrowLeft: steps - 1,
      ArrowRight: steps + 1,
      Period: steps + 1,
      PageUp: steps - tenth,
      PageDown: steps + tenth,
      Home: 0,
      End: last,
    };
    if (code in targets) this.seek(targets[code]);
    else if (code === 'Space' || code === 'KeyP') this.togglePlay();
    else if (code === 'ArrowUp' || PACE_KEYS.get(code) === 'faster') this.pace.shift(1);
    else if (code === 'ArrowDown' || PACE_KEYS.get(code) === 'slower') this.pace.shift(-1);
    else return false;
    return true;
  }

  tick(now: number): void {
    const elapsed = this.#clock.frame(now);
    const speed = speedOf(this.position) * this.speedFactor;
    if (this.atEnd) this.playing = false;
    if (this.playing) this.#clock.run(elapsed, speed, () => this.#step());
    else this.#clock.settle(elapsed, speed);
  }

  /** Plays a step, and tells whether there are more. */
  #step(): boolean {
    const position = this.#playback.seek(this.position.steps + 1);
    this.#stepped?.(position, this.speedFactor > 1);
    return !this.atEnd;
  }
}
