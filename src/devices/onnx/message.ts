import { PbfReader } from 'pbf';
import { damaged } from '../../base/document.ts';
import { InputError } from '../../base/errors.ts';
import { cutShort } from '../graph/constants.ts';

const WIRE = { varint: 0, fixed64: 1, bytes: 2, fixed32: 5 };

/** In all of a file's messages that are read. Weights are one field each, however many they are. */
const MAX_FIELDS = 200_000;

const NOTHING = new Uint8Array();
const DECODER = new TextDecoder();

/** A Protocol Buffers message, read by field number. Those inside it are read only when they are asked for. */
export class Message {
  /** A varint as its number, and anything else as its bytes. */
  readonly #fields = new Map<number, (number | Uint8Array)[]>();
  readonly #budget: { fields: number };

  constructor(bytes: Uint8Array, budget = { fields: MAX_FIELDS }) {
    this.#budget = budget;
    const reader = new PbfReader(bytes);
    while (reader.pos < bytes.length) {
      if (--budget.fields < 0) throw new InputError('this model is too large: it has too many parts');
      const tag = readVarint(reader);
      const values = this.#fields.get(tag >>> 3) ?? [];
      values.push((tag & 7) === WIRE.varint ? readVarint(reader) : readBytes(reader, tag & 7));
      this.#fields.set(tag >>> 3, values);
    }
  }

  count(field: number): number {
    return this.#fields.get(field)?.length ?? 0;
  }

  integer(field: number): number | undefined {
    return this.#fields.get(field)?.findLast((value) => typeof value === 'number');
  }

  /** The first of a repeated field, packed or not, up to `most`. */
  integers(field: number, most: number): number[] {
    const list: number[] = [];
    for (const value of this.#fields.get(field) ?? []) {
      if (typeof value === 'number') list.push(value);
      else
        for (const reader = new PbfReader(value); reader.pos < value.length && list.length < most; )
          list.push(readVarint(reader));
    }
    return list.slice(0, most);
  }

  float(field: number): number | undefined {
    const { buffer, byteOffset, length } = this.bytes(field);
    return length === 4 ? new DataView(buffer, byteOffset).getFloat32(0, true) : undefined;
  }

  /** All its pieces together, which for repeated floats is the same whether they are packed or not. */
  bytes(field: number): Uint8Array {
    const pieces = this.#pieces(field);
    if (pieces.length < 2) return pieces[0] ?? NOTHING;
    const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const piece of pieces) {
      whole.set(piece, at);
      at += piece.length;
    }
    return whole;
  }

  text(field: number): string {
    return DECODER.decode(this.bytes(field));
  }

  texts(field: number): string[] {
    return this.#pieces(field).map((piece) => DECODER.decode(piece));
  }

  /** A missing one is empty. */
  message(field: number): Message {
    return new Message(this.bytes(field), this.#budget);
  }

  messages(field: number): Message[] {
    return this.#pieces(field).map((piece) => new Message(piece, this.#budget));
  }

  #pieces(field: number): Uint8Array[] {
    return this.#fields.get(field)?.filter((value) => typeof value !== 'number') ?? [];
  }
}

function readVarint(reader: PbfReader): number {
  try {
    const value = reader.readVarint(true);
    if (reader.pos <= reader.length) return value;
  } catch {
    // It had no last byte.
  }
  throw cutShort();
}

function readBytes(reader: PbfReader, wire: number): Uint8Array {
  const length = wire === WIRE.bytes ? readVarint(reader) : { [WIRE.fixed32]: 4, [WIRE.fixed64]: 8 }[wire];
  if (length === undefined) throw damaged('model', 'it holds something that is not ONNX');
  if (length < 0 || reader.pos + length > reader.length) throw cutShort();
  reader.pos += length;
  return reader.buf.subarray(reader.pos - length, reader.pos);
}
