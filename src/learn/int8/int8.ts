// Eight-bit inference with the arithmetic of TensorFlow Lite's reference kernels, bit for bit.
import { clamp } from '../../base/clamp.ts';
import type { Evaluate } from '../network/network.ts';
import { SENSE_STEPS } from '../senses/rich.ts';

/** A real number is `scale x (int8 - zeroPoint)`. */
export interface Quantisation {
  readonly scale: number;
  readonly zeroPoint: number;
}

export interface Int8Layer {
  readonly inputs: number;
  readonly outputs: number;
  readonly weights: Int8Array;
  readonly bias: Int32Array;
  readonly weightScale: number;
  readonly input: Quantisation;
  readonly output: Quantisation;
  /** A sum is brought to the output's scale by `multiplier x 2^(shift - 31)`. */
  readonly multiplier: number;
  readonly shift: number;
}

export type Int8Network = readonly Int8Layer[];

/** gemmlowp's two roundings. The product needs 62 bits, so the multiplier is taken in halves. */
export function rescale(sum: number, multiplier: number, shift: number): number {
  const scaled = shift > 0 ? sum * 2 ** shift : sum;
  const low = Math.floor((scaled * (multiplier & 0xffff) + 2 ** 30) / 2 ** 16);
  const high = Math.floor((scaled * (multiplier >>> 16) + low) / 2 ** 15);
  return shift >= 0 ? high : Math.sign(high) * Math.floor(Math.abs(high) / 2 ** -shift + 0.5);
}

/** Its values are the last layer's int8 outputs. */
export function int8Evaluator(network: Int8Network): Evaluate {
  const first = new Int8Array(network[0].inputs);
  const layers = network.map((layer) => ({
    layer,
    sums: layer.bias.slice(),
    results: new Int8Array(layer.outputs),
  }));
  return (senses) => {
    for (let sense = 0; sense < first.length; sense++) first[sense] = senses[sense] * SENSE_STEPS;
    let values = first;
    for (const { layer, sums, results } of layers) {
      const { inputs, outputs, weights, multiplier, shift } = layer;
      sums.set(layer.bias);
      for (let input = 0; input < inputs; input++) {
        const value = values[input] - layer.input.zeroPoint;
        if (value === 0) continue;
        for (let output = 0; output < outputs; output++)
          sums[output] += weights[output * inputs + input] * value;
      }
      // A hidden layer's zero point is -128, so the clamp is its ReLU too.
      for (let output = 0; output < outputs; output++) {
        results[output] = clamp(rescale(sums[output], multiplier, shift) + layer.output.zeroPoint, -128, 127);
      }
      values = results;
    }
    return values;
  };
}
