import { Events } from '../../engine/core/events.ts';
import { BLOCK, type Rack } from '../rack/rack.ts';
import { CHANNELS } from '../signals.ts';

const [PELLET, DEATH, DIR_CHANGE, STEP, BEAT] = (
  ['pellet', 'death', 'dir_change', 'step', 'beat'] as const
).map((name) => CHANNELS.indexOf(name));

/** Short, because the piece that is being filled when a recording stops is never sent. */
const PIECE_FRAMES = 16 * BLOCK;

export interface RecordedStep {
  /** From the start of the recording. */
  readonly frame: number;
  readonly events: number;
  readonly length: number;
  readonly tick: number;
}

export interface RecordedPiece {
  /** Left and right in turn. */
  readonly samples: Int16Array<ArrayBuffer>;
  readonly steps: RecordedStep[];
}

const blankPiece = (): RecordedPiece => ({ samples: new Int16Array(2 * PIECE_FRAMES), steps: [] });

/** Takes a performance down on the audio thread. It waits for a beat, so that the files fit a music program's grid. */
export class Recorder {
  readonly #rack: Rack;
  readonly #send: (piece: RecordedPiece) => void;
  #piece = blankPiece();
  #frames = 0;
  /** A gate that is already high is no step. */
  #wasHigh: boolean;

  constructor(rack: Rack, send: (piece: RecordedPiece) => void) {
    this.#rack = rack;
    this.#send = send;
    this.#wasHigh = rack.sources[STEP][BLOCK - 1] > 0;
  }

  /** Call it after each block that the rack renders. */
  add(length: number, tick: number): void {
    const { sources, speakers } = this.#rack;
    for (let at = 0; at < BLOCK; at++) {
      const isStep = sources[STEP][at] > 0 && !this.#wasHigh;
      this.#wasHigh = sources[STEP][at] > 0;
      if (this.#frames === 0 && !(isStep && sources[BEAT][at])) continue;

      const { samples, steps } = this.#piece;
      if (isStep) {
        const events =
          sources[PELLET][at] * Events.ate +
          sources[DEATH][at] * Events.died +
          sources[DIR_CHANGE][at] * Events.turned;
        steps.push({ frame: this.#frames, events, length, tick });
      }
      const frame = this.#frames++ % PIECE_FRAMES;
      // The speakers never pass half of full scale, so nothing clips.
      for (let side = 0; side < 2; side++)
        samples[2 * frame + side] = Math.round(speakers[side][at] * 2 ** 15);
      if (frame < PIECE_FRAMES - 1) continue;
      this.#send(this.#piece);
      this.#piece = blankPiece();
    }
  }
}
