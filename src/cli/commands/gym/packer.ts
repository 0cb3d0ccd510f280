import { SENSE_STEPS } from '../../../learn/senses/rich.ts';
import { Kinds, makeFrame } from './frames.ts';

/** Numbers that are looked at together, since most are zero. */
const BLOCK = 8;

/** A frame is sent once it has this many entries, so that Python unpacks it while more games are played. */
const FULL_ENTRIES = 8192;

/** An entry has 24 bits for its place. */
const MAX_PLACES = 2 ** 24;

/**
 * Packs observations into frames of uint32s. The first says how many observations a frame covers. Each of the others
 * is a number that is not zero: its place among those observations times 256, plus its value in 64ths as an int8.
 */
export class Packer {
  /** Where to put each observation before `add`. */
  readonly observation: Float32Array;
  readonly #padded: Float32Array;
  readonly #pairs: Float64Array;
  readonly #entries: Uint32Array;
  #length = 1;
  #rows = 0;

  constructor(size: number) {
    this.#padded = new Float32Array(Math.ceil(size / BLOCK) * BLOCK);
    this.#pairs = new Float64Array(this.#padded.buffer);
    this.observation = this.#padded.subarray(0, size);
    this.#entries = new Uint32Array(FULL_ENTRIES + size + BLOCK);
  }

  get isEmpty(): boolean {
    return this.#rows === 0;
  }

  get isFull(): boolean {
    return this.#length >= FULL_ENTRIES || (this.#rows + 1) * this.observation.length > MAX_PLACES;
  }

  add(): void {
    const values = this.#padded;
    const pairs = this.#pairs;
    const entries = this.#entries;
    const start = this.#rows++ * this.observation.length;
    let length = this.#length;
    for (let pair = 0; pair < pairs.length; pair += BLOCK / 2) {
      if (pairs[pair] === 0 && pairs[pair + 1] === 0 && pairs[pair + 2] === 0 && pairs[pair + 3] === 0)
        continue;
      for (let at = 2 * pair; at < 2 * pair + BLOCK; at++) {
        const steps = (values[at] * SENSE_STEPS) & 0xff;
        entries[length] = ((start + at) << 8) | steps;
        // Counts it unless it is zero, without a branch to mispredict.
        length += (steps + 0xff) >> 8;
      }
    }
    this.#length = length;
  }

  /** The frame so far, after which a new one starts. */
  take(): Buffer {
    this.#entries[0] = this.#rows;
    const frame = makeFrame(Kinds.bytes, new Uint8Array(this.#entries.buffer, 0, 4 * this.#length));
    this.#length = 1;
    this.#rows = 0;
    return frame;
  }
}
