// The parts of a C export that depend on the model. Nothing that a person typed is ever written into them.
import type { Int8Layer, Int8Network } from '../learn/int8/int8.ts';
import type { Layer, Network } from '../learn/network/network.ts';

/** network.c works on four outputs at a time. */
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
export function tfliteHeader(file: Uint8Array): string {
  const bytes = Array.from(file, (byte) => `0x${byte.toString(16).padStart(2, '0')}`);
  return `/* A Serpentry network as a TensorFlow Lite model. Valid as C and as C++. */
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

function layerSource(layer: Layer | Int8Layer, index: number): { arrays: string; entry: string } {
  const { inputs, outputs, weights, bias } = layer;
  const width = padded(outputs);
  const isInt8 = 'multiplier' in layer;
  const [weightType, biasType, literal, perLine] = isInt8
    ? ['int8_t', 'int32_t', String, 16]
    : ['float', 'float', floatLiteral, 6];
  const byInput = Array.from({ length: inputs * width }, (_, at) =>
    at % width < outputs ? weights[(at % width) * inputs + Math.floor(at / width)] : 0,
  );
  const biases = Array.from({ length: width }, (_, output) => bias[output] ?? 0);
  const scaling = isInt8 ? [layer.multiplier, layer.shift, layer.output.zeroPoint] : [0, 0, 0];
  return {
    arrays: `static const ${weightType} weights_${index}[] = ${initialiser(byInput.map(literal), perLine)};
static const ${biasType} bias_${index}[] = ${initialiser(biases.map(literal), perLine)};`,
    entry: `{${[inputs, width, `weights_${index}`, `bias_${index}`, ...scaling].join(', ')}}`,
  };
}

/** `model.h`: the weights, laid out as firmware/badge/src/network.c reads them. */
export function modelHeader(network: Network | Int8Network): string {
  const layers = network.map(layerSource);
  const shape = [network[0].inputs, ...network.map(({ outputs }) => outputs)].join('-');
  return `/* A ${shape} network, written by \`serpentry export\`. */
#define SP_INT8 ${+('multiplier' in network[0])}
#define SP_WIDEST ${widestOf(network)}
#define SP_LAYERS \\
  ${layers.map(({ entry }) => entry).join(', \\\n  ')}

${layers.map(({ arrays }) => arrays).join('\n\n')}
`;
}
