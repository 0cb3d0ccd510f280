import { cutShort } from '../graph/constants.ts';

/** A table of a FlatBuffer, read by slot. The library's own reader trusts every offset, and a person's file may be cut short. */
export class Table {
  readonly #file: DataView;
  readonly #start: number;

  static root({ buffer, byteOffset, length }: Uint8Array): Table {
    return new Table(new DataView(buffer, byteOffset, length), 0);
  }

  /** `pointer` is the place of an offset to it. */
  private constructor(file: DataView, pointer: number) {
    this.#file = file;
    this.#start = this.#follow(pointer);
  }

  /** A missing number is 0. */
  number(slot: number, bytes: 1 | 4 | 8): number {
    const at = this.#field(slot);
    if (at === undefined) return 0;
    this.#check(at, bytes);
    if (bytes === 8) return Number(this.#file.getBigInt64(at, true));
    return bytes === 4 ? this.#file.getInt32(at, true) : this.#file.getInt8(at);
  }

  table(slot: number): Table | undefined {
    const at = this.#field(slot);
    return at === undefined ? undefined : new Table(this.#file, at);
  }

  /** Of a vector; 0 if it is missing. */
  length(slot: number): number {
    return this.#vector(slot, 1).length;
  }

  /** One of a vector of tables. */
  tableAt(slot: number, index: number): Table {
    const { start, length } = this.#vector(slot, 4);
    if (index < 0 || index >= length) throw cutShort();
    return new Table(this.#file, start + 4 * index);
  }

  /** A string, or a vector of items that are each `width` bytes. */
  bytes(slot: number, width = 1): Uint8Array {
    const { start, length } = this.#vector(slot, width);
    return new Uint8Array(this.#file.buffer, this.#file.byteOffset + start, length * width);
  }

  /** The first of a vector of int32s, up to `most`. */
  integers(slot: number, most: number): number[] {
    const { start, length } = this.#vector(slot, 4);
    return Array.from({ length: Math.min(length, most) }, (_, index) =>
      this.#file.getInt32(start + 4 * index, true),
    );
  }

  #vector(slot: number, width: number): { start: number; length: number } {
    const at = this.#field(slot);
    if (at === undefined) return { start: 0, length: 0 };
    const head = this.#follow(at);
    const length = this.#file.getUint32(head, true);
    this.#check(head + 4, length * width);
    return { start: head + 4, length };
  }

  #field(slot: number): number | undefined {
    const vtable = this.#check(this.#start - this.#file.getInt32(this.#start, true), 2);
    const entry = 4 + 2 * slot;
    if (entry >= this.#file.getUint16(vtable, true)) return undefined;
    const offset = this.#file.getUint16(this.#check(vtable + entry, 2), true);
    return offset === 0 ? undefined : this.#start + offset;
  }

  #follow(pointer: number): number {
    return this.#check(pointer + this.#file.getUint32(this.#check(pointer, 4), true), 4);
  }

  #check(at: number, bytes: number): number {
    if (at < 0 || at + bytes > this.#file.byteLength) throw cutShort();
    return at;
  }
}
