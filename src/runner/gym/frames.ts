// How serpentry_gym and `serpentry gym` talk; python/serpentry_gym/_process.py is the other end. A frame is a byte for
// its kind, the length of the rest as a little-endian uint32, and the rest.
import { SENSE_STEPS } from '../../learn/senses/rich.ts';
import { wasmBytes } from './bytes.generated.ts';

/** Both ends say theirs in the first exchange. */
export const GYM_PROTOCOL = 2;

export const Kinds = {
  /** A request or an answer as JSON. */
  json: 0,
  /** A request to play, or an answer as bytes. */
  bytes: 1,
  /** An answer that says what was wrong with the request. */
  mistake: 2,
} as const;

const HEADER_BYTES = 5;

export interface PipeFrame {
  readonly kind: number;
  readonly body: Buffer;
}

export function makeFrame(kind: number, body: string | Uint8Array): Buffer {
  const bytes = typeof body === 'string' ? Buffer.from(body) : body;
  const frame = Buffer.allocUnsafe(HEADER_BYTES + bytes.length);
  frame.writeUInt32LE(bytes.length, frame.writeUInt8(kind));
  frame.set(bytes, HEADER_BYTES);
  return frame;
}

export async function* framesOf(input: AsyncIterable<Buffer>): AsyncGenerator<PipeFrame> {
  let pending: Buffer = Buffer.alloc(0);
  for await (const piece of input) {
    pending = pending.length === 0 ? piece : Buffer.concat([pending, piece]);
    while (pending.length >= HEADER_BYTES) {
      const end = HEADER_BYTES + pending.readUInt32LE(1);
      if (pending.length < end) break;
      yield { kind: pending[0], body: pending.subarray(HEADER_BYTES, end) };
      pending = pending.subarray(end);
    }
  }
}

// Node has this, but only the DOM's types describe it.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: { pack: Pack } };
};

/** The kernel looks at this many numbers together. */
const BLOCK = 16;
const PAGE_BYTES = 65_536;

type Pack = (count: number, steps: number, firstPlace: number, entry: number) => number;

/** A frame is sent once it is this long, so that Python unpacks it while more games are played. */
const FULL_BYTES = 32_768;

/** An entry has 24 bits for its place. */
const MAX_PLACES = 2 ** 24;

/**
 * Packs observations into frames of uint32s. The first says how many observations a frame covers. Each of the others
 * is a number that is not zero: its place among those observations times 256, plus its value in 64ths as an int8.
 */
export class Packer {
  /** Where to put each observation before `add`. */
  readonly observation: Float32Array;
  readonly #pack: Pack;
  /** Holds the observation, and from `#start` to `#end` the frame so far. */
  readonly #memory: Buffer;
  readonly #start: number;
  #end: number;
  #rows = 0;

  constructor(size: number) {
    this.#start = 4 * BLOCK * Math.ceil(size / BLOCK);
    this.#end = this.#start + 4;
    const memory = new WebAssembly.Memory({
      initial: Math.ceil((this.#end + FULL_BYTES + 4 * size) / PAGE_BYTES),
    });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasmBytes()), { env: { memory } });
    this.#pack = exports.pack;
    this.#memory = Buffer.from(memory.buffer);
    this.observation = new Float32Array(memory.buffer, 0, size);
  }

  get isEmpty(): boolean {
    return this.#rows === 0;
  }

  get isFull(): boolean {
    return this.#end - this.#start >= FULL_BYTES || (this.#rows + 1) * this.observation.length > MAX_PLACES;
  }

  add(): void {
    const size = this.observation.length;
    this.#end = this.#pack(size, SENSE_STEPS, this.#rows++ * size, this.#end);
  }

  /** The frame so far, after which a new one starts. */
  take(): Buffer {
    this.#memory.writeUInt32LE(this.#rows, this.#start);
    const frame = makeFrame(Kinds.bytes, this.#memory.subarray(this.#start, this.#end));
    this.#end = this.#start + 4;
    this.#rows = 0;
    return frame;
  }
}
