import { Playback } from '../engine/playback.ts';
import { type Position, speedOf } from '../engine/position.ts';
import type { Replay } from '../engine/replay.ts';
import { Clock } from './clock.ts';

export const RATES: readonly number[] = [0.25, 0.5, 1, 2, 4, 8, 16];

/** A replay being watched: playing, paused, stepped or wound. Browser and terminal both drive this. */
export class Viewer {
  playing = true;
  /** Times the game's own speed. */
  rate = 1;
  readonly replay: Replay;
  readonly #playback: Playback;
  readonly #clock = new Clock();
  readonly #stepped: ((position: Position) => void) | undefined;

  constructor(replay: Replay, stepped?: (position: Position) => void) {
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
      PageUp: steps - tenth,
      PageDown: steps + tenth,
      Home: 0,
      End: last,
    };
    if (code in targets) this.seek(targets[code]);
    else if (code === 'Space' || code === 'KeyP') this.togglePlay();
    else if (code === 'ArrowUp') this.rate = RATES[RATES.indexOf(this.rate) + 1] ?? this.rate;
    else if (code === 'ArrowDown') this.rate = RATES[RATES.indexOf(this.rate) - 1] ?? this.rate;
    else return false;
    return true;
  }

  tick(now: number): void {
    const elapsed = this.#clock.frame(now);
    const speed = speedOf(this.position) * this.rate;
    if (this.atEnd) this.playing = false;
    if (!this.playing) {
      this.#clock.settle(elapsed, speed);
      return;
    }
    this.#clock.run(elapsed, speed, () => {
      const position = this.#playback.seek(this.position.steps + 1);
      this.#stepped?.(position);
      return !this.atEnd;
    });
  }
}
