// A network as the operators and tensors of a TensorFlow Lite graph.
import type { Int8Network, Quantisation } from '../../learn/int8/int8.ts';
import type { Activation } from '../../learn/network/activation.ts';
import { activationOf, type Network } from '../../learn/network/network.ts';

export interface Tensor {
  readonly name: string;
  readonly shape: readonly number[];
  readonly type: 'float32' | 'int32' | 'int8';
  /** Only constants have any. */
  readonly data?: ArrayBufferView;
  readonly quantisation?: Quantisation;
}

export interface Operator {
  readonly name: 'FULLY_CONNECTED' | 'TANH';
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
      name: 'FULLY_CONNECTED',
      version,
      inputs: [layers[index - 1]?.[2] ?? input, weights, bias],
    } as const;
    if (activation !== 'tanh') return [{ ...dense, output, hasRelu: activation === 'relu' }];
    const sums = { ...output, name: `s${index}` };
    return [
      { ...dense, output: sums },
      { name: 'TANH', version: 1, inputs: [sums], output },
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
