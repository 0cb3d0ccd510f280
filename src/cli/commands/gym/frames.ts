// How serpentry_gym and this command talk; python/serpentry_gym/_process.py is the other end. A frame is a byte for
// its kind, the length of the rest as a little-endian uint32, and the rest.

/** Both ends say theirs in the first exchange. */
export const PROTOCOL = 1;

export const Kinds = {
  /** A request or an answer as JSON. */
  json: 0,
  /** A request to play, or an answer as bytes. */
  bytes: 1,
  /** An answer that says what was wrong with the request. */
  mistake: 2,
} as const;

const HEADER_BYTES = 5;

export interface Frame {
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

export async function* framesOf(input: AsyncIterable<Buffer>): AsyncGenerator<Frame> {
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
