import { Builder } from 'flatbuffers';
import type { Int8Network, Quantisation } from '../../learn/int8/int8.ts';
import type { Activation } from '../../learn/network/activation.ts';
import { activationOf, type Network } from '../../learn/network/network.ts';

// Numbers from TensorFlow Lite's schema.
const SCHEMA_VERSION = 3;
const FULLY_CONNECTED_OPTIONS = 8;
const RELU = 1;
const TENSOR_TYPES = { float32: 0, int32: 2, int8: 9 } as const;
const FULLY_CONNECTED = 9;
const TANH = 28;

export interface Tensor {
  readonly name: string;
  readonly shape: readonly number[];
  readonly type: keyof typeof TENSOR_TYPES;
  /** Only constants have any. */
  readonly data?: ArrayBufferView;
  readonly quantisation?: Quantisation;
}

export interface Operator {
  readonly code: number;
  readonly version: number;
  readonly inputs: readonly Tensor[];
  readonly output: Tensor;
  readonly hasRelu?: boolean;
}

/**
 * A chain of FULLY_CONNECTED operators. `layers` gives each one's weights, bias and output. Runtimes can fuse a ReLU
 * into one, but not a tanh.
 */
function chain(
  input: Tensor,
  version: number,
  layers: readonly (readonly Tensor[])[],
  activationAt: (index: number) => Activation,
): Operator[] {
  return layers.flatMap(([weights, bias, output], index): Operator[] => {
    const activation = activationAt(index);
    const dense = {
      code: FULLY_CONNECTED,
      version,
      inputs: [layers[index - 1]?.[2] ?? input, weights, bias],
    };
    if (activation !== 'tanh') return [{ ...dense, output, hasRelu: activation === 'relu' }];
    const sums = { ...output, name: `s${index}` };
    return [
      { ...dense, output: sums },
      { code: TANH, version: 1, inputs: [sums], output },
    ];
  });
}

export function floatOperators(network: Network): Operator[] {
  const type = 'float32';
  return chain(
    { name: 'senses', shape: [1, network[0].inputs], type },
    1,
    network.map(({ inputs, outputs, weights, bias }, index) => [
      { name: `w${index}`, shape: [outputs, inputs], type, data: weights },
      { name: `b${index}`, shape: [outputs], type, data: bias },
      { name: `y${index}`, shape: [1, outputs], type },
    ]),
    (index) => activationOf(network, index),
  );
}

export function int8Operators(network: Int8Network): Operator[] {
  const type = 'int8';
  const symmetric = (scale: number): Quantisation => ({ scale, zeroPoint: 0 });
  return chain(
    { name: 'senses', shape: [1, network[0].inputs], type, quantisation: network[0].input },
    4,
    network.map(({ inputs, outputs, weights, bias, weightScale, input, output }, index) => [
      {
        name: `w${index}`,
        shape: [outputs, inputs],
        type,
        data: weights,
        quantisation: symmetric(weightScale),
      },
      {
        name: `b${index}`,
        shape: [outputs],
        type: 'int32',
        data: bias,
        quantisation: symmetric(input.scale * weightScale),
      },
      { name: `y${index}`, shape: [1, outputs], type, quantisation: output },
    ]),
    (index) => (index < network.length - 1 ? 'relu' : 'linear'),
  );
}

/** A table's fields by slot: an offset to something already written, or a number of a given width. */
type Fields = Record<number, number | undefined | readonly ['int8' | 'int32', number]>;

class Writer extends Builder {
  table(fields: Fields): number {
    this.startObject(Math.max(-1, ...Object.keys(fields).map(Number)) + 1);
    for (const [slot, field] of Object.entries(fields)) {
      if (typeof field === 'number') this.addFieldOffset(+slot, field, 0);
      else if (field?.[0] === 'int8') this.addFieldInt8(+slot, field[1], 0);
      else if (field) this.addFieldInt32(+slot, field[1], 0);
    }
    return this.endObject();
  }

  /** A vector of `length` plain numbers, copied from memory. */
  vector(data: ArrayBufferView, length: number, alignment: number): number {
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    this.startVector(bytes.length / length, length, alignment);
    for (const byte of bytes.toReversed()) this.addInt8(byte);
    return this.endVector();
  }

  integers(values: readonly number[]): number {
    return this.vector(Int32Array.from(values), values.length, 4);
  }

  tables(offsets: readonly number[]): number {
    this.startVector(4, offsets.length, 4);
    for (const offset of offsets.toReversed()) this.addOffset(offset);
    return this.endVector();
  }
}

/** A `.tflite` file that runs operators in order, from the first one's input to the last one's output. */
export function writeTflite(operators: readonly Operator[]): Uint8Array<ArrayBuffer> {
  const writer = new Writer();
  const tensors = [...new Set(operators.flatMap(({ inputs, output }) => [...inputs, output]))];
  const constants = tensors.filter(({ data }) => data);
  const kinds = operators.filter(
    ({ code }, index) => operators.findIndex((other) => other.code === code) === index,
  );
  const indexesOf = (some: readonly Tensor[]): number =>
    writer.integers(some.map((tensor) => tensors.indexOf(tensor)));

  // Buffer 0 must be empty, and microcontrollers need the others aligned.
  const buffers = [undefined, ...constants.map(({ data }) => data)].map((data) =>
    writer.table({ 0: data && writer.vector(data, data.byteLength, 16) }),
  );
  const quantisationOf = ({ scale, zeroPoint }: Quantisation): number =>
    writer.table({
      2: writer.vector(Float32Array.of(scale), 1, 4),
      3: writer.vector(BigInt64Array.of(BigInt(zeroPoint)), 1, 8),
    });
  const tensorTables = tensors.map((tensor) =>
    writer.table({
      0: writer.integers(tensor.shape),
      1: ['int8', TENSOR_TYPES[tensor.type]],
      2: ['int32', constants.indexOf(tensor) + 1],
      3: writer.createString(tensor.name),
      4: tensor.quantisation && quantisationOf(tensor.quantisation),
    }),
  );
  const operatorTables = operators.map(({ code, inputs, output, hasRelu }) =>
    writer.table({
      0: ['int32', kinds.findIndex((kind) => kind.code === code)],
      1: indexesOf(inputs),
      2: indexesOf([output]),
      ...(code === FULLY_CONNECTED && {
        3: ['int8', FULLY_CONNECTED_OPTIONS],
        4: writer.table({ 0: ['int8', hasRelu ? RELU : 0] }),
      }),
    }),
  );
  const subgraph = writer.table({
    0: writer.tables(tensorTables),
    1: indexesOf([operators[0].inputs[0]]),
    2: indexesOf([operators[operators.length - 1].output]),
    3: writer.tables(operatorTables),
  });
  const codes = kinds.map(({ code, version }) =>
    writer.table({ 0: ['int8', code], 2: ['int32', version], 3: ['int32', code] }),
  );

  const model = { 1: writer.tables(codes), 2: writer.tables([subgraph]), 4: writer.tables(buffers) };
  writer.finish(writer.table({ 0: ['int32', SCHEMA_VERSION], ...model }), 'TFL3');
  return writer.asUint8Array().slice();
}
