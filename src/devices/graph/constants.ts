import { damaged } from '../../base/document.ts';
import { InputError } from '../../base/errors.ts';
import { MAX_PARAMETERS } from '../../learn/network/model.ts';
import type { Constant } from './graph.ts';

const MAX_RANK = 8;

/** How much of a shape to read: enough to tell one that has too many sides. */
export const MOST_SIDES = 2 * MAX_RANK;

/** A chain may keep its weights twice over, as before and after a cast, and several outputs may be tried. */
const MAX_NUMBERS_READ = 16 * MAX_PARAMETERS;

/** Each type's size in bytes, and how to read one. Both formats are little-endian. */
const TYPES = {
  float16: [2, (view, at) => fromHalf(view.getUint16(at, true))],
  float32: [4, (view, at) => view.getFloat32(at, true)],
  float64: [8, (view, at) => view.getFloat64(at, true)],
  int8: [1, (view, at) => view.getInt8(at)],
  uint8: [1, (view, at) => view.getUint8(at)],
  int16: [2, (view, at) => view.getInt16(at, true)],
  int32: [4, (view, at) => view.getInt32(at, true)],
  int64: [8, (view, at) => Number(view.getBigInt64(at, true))],
} satisfies Record<string, [number, (view: DataView, at: number) => number]>;

export type NumberType = keyof typeof TYPES;

export const isNumberType = (name: string): name is NumberType => Object.hasOwn(TYPES, name);

export const describeShape = (shape: readonly number[]): string =>
  `[${shape.map((side) => (side < 0 ? '?' : side)).join(', ')}]`;

export const sizeOf = (shape: readonly number[]): number => shape.reduce((size, side) => size * side, 1);

export function checkShape(shape: readonly number[]): readonly number[] {
  if (shape.length > MAX_RANK) throw damaged('model', `a tensor has ${shape.length} dimensions`);
  return shape;
}

export function tooLarge(what: string): InputError {
  return new InputError(`this model is too large: it has ${what}, and the most is a million parameters`);
}

export function cutShort(): InputError {
  return damaged('model', 'it is cut short, or points past its own end');
}

/** Reads one file's constants, and keeps a small file from asking for endless work. */
export class ConstantReader {
  #numbersRead = 0;

  /** `bytes` is asked for only once the shape is known to be within bounds. */
  read(shape: readonly number[], type: NumberType, bytes: () => Uint8Array): Constant {
    if (checkShape(shape).some((side) => side < 1))
      throw damaged('model', `it has weights of shape ${describeShape(shape)}`);
    const size = sizeOf(shape);
    if (size > MAX_PARAMETERS) throw tooLarge(`weights of shape ${describeShape(shape)}`);
    this.#numbersRead += size;
    if (this.#numbersRead > MAX_NUMBERS_READ) throw tooLarge('many millions of weights');

    const { buffer, byteOffset, length } = bytes();
    const [width, read] = TYPES[type];
    if (length !== size * width) {
      const what = `its ${type} weights of shape ${describeShape(shape)}`;
      throw damaged('model', `${what} have ${length} bytes, but need ${size * width}`);
    }
    const view = new DataView(buffer, byteOffset, length);
    return { shape, values: new Float64Array(size).map((_, index) => read(view, index * width)) };
  }
}

export function checkMatrix(constant: Constant): Constant {
  if (constant.shape.length === 2) return constant;
  throw new InputError(
    `this model has weights of shape ${describeShape(constant.shape)}, where a dense layer has a matrix`,
  );
}

export function transposed(matrix: Constant): Constant {
  const { shape, values } = checkMatrix(matrix);
  const [rows, columns] = shape;
  return {
    shape: [columns, rows],
    values: values.map((_, at) => values[(at % rows) * columns + Math.floor(at / rows)]),
  };
}

function fromHalf(bits: number): number {
  const [sign, exponent, fraction] = [bits & 0x8000 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
  if (exponent === 31) return fraction > 0 ? Number.NaN : sign * Infinity;
  return sign * (exponent > 0 ? (1 + fraction) * 2 ** (exponent - 15) : fraction * 2 ** -14);
}
