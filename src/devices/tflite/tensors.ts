import { damaged } from '../../base/document.ts';
import { InputError } from '../../base/errors.ts';
import {
  ConstantReader,
  checkShape,
  cutShort,
  isNumberType,
  MOST_SIDES,
  sizeOf,
} from '../graph/constants.ts';
import type { Constant } from '../graph/graph.ts';
import { BUFFER, MODEL, QUANTISATION, SUBGRAPH, TENSOR, TYPE_NAMES } from './schema.ts';
import type { Table } from './table.ts';

/** A subgraph's tensors, by index. */
export class Tensors {
  readonly #file: Uint8Array;
  readonly #model: Table;
  readonly #subgraph: Table;
  readonly #reader = new ConstantReader();

  constructor(file: Uint8Array, model: Table, subgraph: Table) {
    this.#file = file;
    this.#model = model;
    this.#subgraph = subgraph;
  }

  shape(index: number): readonly number[] {
    return checkShape(this.#tensor(index).integers(TENSOR.shape, MOST_SIDES));
  }

  type(index: number): string {
    const code = this.#tensor(index).number(TENSOR.type, 1);
    return TYPE_NAMES[code] ?? `type ${code}`;
  }

  hasData(index: number): boolean {
    return this.#data(index).length > 0;
  }

  /** Whether it is quantised so that it cannot go below 0, which a converter may leave in the place of a ReLU. */
  startsAtZero(index: number): boolean {
    const least = { int8: -128, uint8: 0 }[this.type(index)];
    return least !== undefined && this.#quantisation(index)?.zeroPoints[0] === least;
  }

  /** Its real values, if it is quantised. */
  constant(index: number): Constant {
    const type = this.type(index);
    const kind = this.#tensor(index).table(TENSOR.sparsity) ? 'sparse' : type;
    if (!isNumberType(kind))
      throw new InputError(`this model has ${kind} weights, which Serpentry cannot read`);
    const { shape, values } = this.#reader.read(this.shape(index), kind, () => this.#data(index));
    const quantisation = type.startsWith('float') ? undefined : this.#quantisation(index);
    if (!quantisation) return { shape, values };

    const { scales, zeroPoints, dimension } = quantisation;
    if (scales.length > 1 && scales.length !== shape[dimension])
      throw damaged('model', `a tensor has ${scales.length} scales, which do not fit its shape`);
    const stride = sizeOf(shape.slice(dimension + 1));
    const real = (value: number, at: number): number => {
      const channel = Math.floor(at / stride) % scales.length;
      return scales[channel] * (value - zeroPoints[channel % zeroPoints.length]);
    };
    return { shape, values: values.map(real) };
  }

  #quantisation(
    index: number,
  ): { scales: Float64Array; zeroPoints: Float64Array; dimension: number } | undefined {
    const table = this.#tensor(index).table(TENSOR.quantisation);
    if (!table?.length(QUANTISATION.scales)) return undefined;
    const list = (slot: number, type: 'float32' | 'int64', width: number): Float64Array =>
      table.length(slot) === 0
        ? Float64Array.of(0)
        : this.#reader.read([table.length(slot)], type, () => table.bytes(slot, width)).values;
    return {
      scales: list(QUANTISATION.scales, 'float32', 4),
      zeroPoints: list(QUANTISATION.zeroPoints, 'int64', 8),
      dimension: table.number(QUANTISATION.dimension, 4),
    };
  }

  #data(index: number): Uint8Array {
    const buffer = this.#model.tableAt(MODEL.buffers, this.#tensor(index).number(TENSOR.buffer, 4));
    // Newer converters may put the weights after the FlatBuffer.
    const offset = buffer.number(BUFFER.offset, 8);
    if (offset <= 1) return buffer.bytes(BUFFER.data);
    const end = offset + buffer.number(BUFFER.size, 8);
    if (end > this.#file.length) throw cutShort();
    return this.#file.subarray(offset, end);
  }

  #tensor(index: number): Table {
    return this.#subgraph.tableAt(SUBGRAPH.tensors, index);
  }
}
