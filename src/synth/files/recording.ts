import type { PlayedStep } from '../render.ts';
import { makeMidiFile } from './midi-file.ts';
import type { RecordedPiece, RecordedStep } from './recorder.ts';
import { wavHeader } from './wav.ts';

/** It is held in memory, at 11 MB a minute. */
export const MAX_RECORDING_MINUTES = 30;

/** What a `Recorder` has sent, as files that start together and stay together. */
export class Recording {
  readonly #rate: number;
  readonly #samples: Int16Array<ArrayBuffer>[] = [];
  readonly #steps: RecordedStep[] = [];
  #frames = 0;

  constructor(rate: number) {
    this.#rate = rate;
  }

  get seconds(): number {
    return this.#frames / this.#rate;
  }

  get isFull(): boolean {
    return this.seconds >= 60 * MAX_RECORDING_MINUTES;
  }

  add({ samples, steps }: RecordedPiece): void {
    // The last pieces of the recording before may still have been on their way.
    if (this.#frames === 0 && steps[0]?.frame !== 0) return;
    this.#samples.push(samples);
    this.#steps.push(...steps);
    this.#frames += samples.length / 2;
  }

  /** A 16-bit stereo WAV file, in pieces. */
  toWav(): ArrayBufferView<ArrayBuffer>[] {
    return [wavHeader(16, 2, this.#rate, this.#frames), ...this.#samples];
  }

  toMidi(channel: number): Uint8Array<ArrayBuffer> {
    return makeMidiFile(
      this.#steps.map((step, index) => this.#played(step, this.#steps[index + 1])),
      channel,
    );
  }

  /** A step lasts its tick, give or take a frame, unless the tick was shortened when the next was already overdue. */
  #played({ frame, events, length, tick }: RecordedStep, next: RecordedStep | undefined): PlayedStep {
    if (!next) return { events, length, milliseconds: tick };
    const frameMs = 1000 / this.#rate;
    const lasted = (next.frame - frame) * frameMs;
    return { events, length, milliseconds: Math.abs(lasted - next.tick) <= frameMs ? next.tick : lasted };
  }
}
