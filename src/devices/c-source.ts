// The parts of a C export that depend on the model. Nothing that a person typed is ever written into them.
import type { Int8Layer, Int8Network } from '../learn/int8/int8.ts';
import { activationOf, isReluNetwork, type Layer, type Network } from '../learn/network/network.ts';

/** The firmware works on at least four outputs at a time. */
export const padded = (count: number): number => Math.ceil(count / 4) * 4;

export function widestOf(network: Network | Int8Network): number {
  return Math.max(network[0].inputs, ...network.map(({ outputs }) => padded(outputs)));
}

function initialiser(literals: readonly string[], perLine: number): string {
  const lines = Array.from({ length: Math.ceil(literals.length / perLine) }, (_, line) =>
    literals.slice(line * perLine, (line + 1) * perLine).join(', '),
  );
  return `{\n  ${lines.join(',\n  ')},\n}`;
}

/** A `.tflite` file as a header for TensorFlow Lite Micro. */
export function tfliteHeader(file: Uint8Array, arenaBytes: number): string {
  const bytes = Array.from(file, (byte) => `0x${byte.toString(16).padStart(2, '0')}`);
  return `/* A Serpentry network as a TensorFlow Lite model. Valid as C and as C++. */
/* On a 32-bit processor TensorFlow Lite Micro needs an arena of about ${arenaBytes} bytes for it. */
#ifndef SERPENTRY_MODEL_DATA_H
#define SERPENTRY_MODEL_DATA_H

#if defined(__cplusplus)
alignas(16)
#elif defined(__GNUC__)
__attribute__((aligned(16)))
#else
_Alignas(16)
#endif
static const unsigned char model_data[] = ${initialiser(bytes, 16)};

static const unsigned int model_data_len = ${file.length};

#endif
`;
}

/** Nine digits always read back as the same float32. */
function floatLiteral(value: number): string {
  return value === 0 ? '0' : `${value.toExponential(8)}f`;
}

/** By input, and then by output. */
function floatWeights({ inputs, outputs, weights }: Layer): string[] {
  const width = padded(outputs);
  return Array.from({ length: inputs * width }, (_, at) =>
    floatLiteral(at % width < outputs ? weights[(at % width) * inputs + Math.floor(at / width)] : 0),
  );
}

/** A word for each two inputs and two outputs, as the top of network-int8.c explains. */
function int8Weights({ inputs, outputs, weights }: Int8Layer): string[] {
  const hexOf = (input: number, output: number): string =>
    (input < inputs && output < outputs ? weights[output * inputs + input] & 255 : 0)
      .toString(16)
      .padStart(2, '0');
  const stride = padded(outputs) / 2;
  return Array.from({ length: Math.ceil(inputs / 2) * stride }, (_, at) => {
    const [input, output] = [2 * Math.floor(at / stride), 2 * (at % stride)];
    return `0x${hexOf(input + 1, output + 1)}${hexOf(input + 1, output)}${hexOf(input, output + 1)}${hexOf(input, output)}`;
  });
}

function layerSource(layer: Layer | Int8Layer, index: number): { arrays: string; entry: string } {
  const width = padded(layer.outputs);
  const isInt8 = 'multiplier' in layer;
  const [weightType, biasType, literal, perLine] = isInt8
    ? ['uint32_t', 'int32_t', String, 8]
    : ['float', 'float', floatLiteral, 6];
  const weights = isInt8 ? int8Weights(layer) : floatWeights(layer);
  const biases = Array.from({ length: width }, (_, output) => literal(layer.bias[output] ?? 0));
  const scaling = isInt8 ? [layer.multiplier, layer.shift, layer.output.zeroPoint] : [];
  return {
    arrays: `static const ${weightType} weights_${index}[] = ${initialiser(weights, perLine)};
static const ${biasType} bias_${index}[] = ${initialiser(biases, perLine)};`,
    entry: `{${[layer.inputs, width, `weights_${index}`, `bias_${index}`, ...scaling].join(', ')}}`,
  };
}

/** Left out for ReLU networks, which need no code for their activations. */
function activationsLine(network: Network | Int8Network): string {
  if (isInt8Network(network) || isReluNetwork(network)) return '';
  const names = network.map((_, index) => `SP_${activationOf(network, index).toUpperCase()}`);
  return `#define SP_ACTIVATIONS ${names.join(', ')}\n`;
}

const isInt8Network = (network: Network | Int8Network): network is Int8Network => 'multiplier' in network[0];

/** `model.h`: the weights, laid out as firmware/badge/src/network-*.c read them. */
export function modelHeader(network: Network | Int8Network): string {
  const layers = network.map(layerSource);
  const shape = [network[0].inputs, ...network.map(({ outputs }) => outputs)].join('-');
  return `/* A ${shape} network, written by \`serpentry export\`. */
#define SP_INT8 ${+isInt8Network(network)}
#define SP_WIDEST ${widestOf(network)}
${activationsLine(network)}#define SP_LAYERS \\
  ${layers.map(({ entry }) => entry).join(', \\\n  ')}

${layers.map(({ arrays }) => arrays).join('\n\n')}
`;
}
