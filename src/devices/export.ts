import { InputError } from '../base/errors.ts';
import type { Int8Network } from '../learn/int8/int8.ts';
import { quantise } from '../learn/int8/quantise.ts';
import type { Model } from '../learn/network/model.ts';
import type { Network } from '../learn/network/network.ts';
import { modelHeader, padded, tfliteHeader, widestOf } from './c-source.ts';
import { writeOnnx } from './onnx/write.ts';
import { ONNX_IS_FLOAT } from './targets.ts';
import { microArenaBytes } from './tflite/micro-arena.ts';
import { floatOperators, int8Operators, type Operator } from './tflite/operators.ts';
import { writeTflite } from './tflite/write.ts';

/** Text files by their paths, with `/` between folders. */
export type Files = Readonly<Record<string, string>>;

/** A model in the form that it is exported in. */
export type Exportable = Pick<Model, 'senses'> &
  (
    | { readonly isInt8: false; readonly network: Network }
    | { readonly isInt8: true; readonly network: Int8Network; readonly isRefitted: boolean }
  );

const ARENA_BYTES = 4096;
const BADGE_WORKING_BYTES = 4096;
const BADGE_WEIGHT_BYTES = 1024 * 1024;

const networkSource = (isInt8: boolean): string => `src/network-${isInt8 ? 'int8' : 'float'}.c`;

export function exportable(model: Model, int8: boolean): Exportable {
  const { senses, network } = model;
  return int8 ? { senses, isInt8: true, ...quantise(model) } : { senses, isInt8: false, network };
}

export function toTflite(model: Exportable): Uint8Array<ArrayBuffer> {
  return writeTflite(operatorsOf(model));
}

function operatorsOf(model: Exportable): Operator[] {
  return model.isInt8 ? int8Operators(model.network) : floatOperators(model.network);
}

export function toOnnx(model: Exportable): Uint8Array<ArrayBuffer> {
  if (model.isInt8) throw new InputError(ONNX_IS_FLOAT);
  return writeOnnx(model);
}

export function arenaBytesOf(model: Exportable): number {
  const { network, isInt8 } = model;
  const units = [network[0].inputs, ...operatorsOf(model).map(({ output }) => output.shape[1])];
  return microArenaBytes(units.map((count) => count * (isInt8 ? 1 : 4)));
}

export function toHeader(model: Exportable): string {
  const arena = arenaBytesOf(model);
  checkFits("TensorFlow Lite Micro's arena", arena, ARENA_BYTES);
  return tfliteHeader(toTflite(model), arena);
}

/** The badge's own senses and network, as one file. `firmware` is the text of firmware/badge. */
export function toC({ senses, network, isInt8 }: Exportable, firmware: Files): string {
  const body = [modelHeader(network), sensesSource(senses, firmware), firmware[networkSource(isInt8)]];
  const implementation = body.join('\n').replace(/^#include ".*"\n+/gm, '');
  return `${firmware['src/player.h']}
/* To use this file as a header too, define SP_DECLARATIONS_ONLY before including it. */
#ifndef SP_DECLARATIONS_ONLY

${implementation}
#endif
`;
}

export function toBadge({ senses, network, isInt8 }: Exportable, firmware: Files): Files {
  const sensesInC = sensesSource(senses, firmware);
  const layerBytes = network.map(({ inputs, outputs }) => padded(outputs) * (inputs * (isInt8 ? 1 : 4) + 4));
  // Float keeps a value for each unit of the widest layer, and a value and a pointer for each active one. Int8 keeps less.
  checkFits("the badge's working memory", 12 * widestOf(network), BADGE_WORKING_BYTES);
  checkFits(
    "the badge's flash",
    layerBytes.reduce((sum, bytes) => sum + bytes),
    BADGE_WEIGHT_BYTES,
  );
  return {
    ...Object.fromEntries(Object.entries(firmware).filter(([path]) => !/^src\/(senses|network)-/.test(path))),
    'src/network.c': firmware[networkSource(isInt8)],
    'src/senses.c': sensesInC,
    'src/model.h': modelHeader(network),
  };
}

function sensesSource(senses: Model['senses'], firmware: Files): string {
  const source = firmware[`src/senses-${senses}.c`];
  if (source) return source;
  throw new InputError(`the firmware has no C for ${senses} senses; export this model as TFLite or ONNX`);
}

function checkFits(place: string, needed: number, most: number): void {
  if (needed <= most) return;
  const [has, limit] = [needed, most].map((bytes) => bytes.toLocaleString('en'));
  throw new InputError(`this model is too large for ${place}: it needs ${has} bytes, and there are ${limit}`);
}
