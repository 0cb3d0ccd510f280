import * as v from 'valibot';
import { checkArgument, checkText } from '../../base/arguments.ts';
import {
  type DocumentFormat,
  damaged,
  type Migration,
  makeDocument,
  parseDocument,
} from '../../base/document.ts';
import { anyOf, InputError, quote } from '../../base/errors.ts';
import { ACTIONS } from '../actions.ts';
import { SENSES, SENSES_NAMES, type SensesName } from '../senses/senses.ts';
import { ACTIVATIONS } from './activation.ts';
import { activationOf, isReluNetwork, type Layer, type Network } from './network.ts';

export const MAX_PARAMETERS = 1_000_000;

export interface Model {
  readonly senses: SensesName;
  readonly network: Network;
  /** How it was trained, for people to read. */
  readonly training?: unknown;
}

export function checkModel(name: string, model: Model): void {
  const hasLayers =
    Array.isArray(model?.network) &&
    model.network.length > 0 &&
    model.network.every((layer) => layer?.weights && layer.bias);
  checkArgument(hasLayers && SENSES_NAMES.includes(model.senses), name, 'a model from parseModel', model);
}

const ModelSchema = v.object({
  senses: v.string(),
  training: v.optional(v.unknown()),
  layers: v.array(
    v.object({
      weights: v.array(v.array(v.unknown())),
      bias: v.array(v.unknown()),
      activation: v.optional(v.string()),
    }),
  ),
});

type ModelFile = v.InferOutput<typeof ModelSchema>;

/** Version 2 adds a layer's `activation`. */
const WITH_ACTIVATIONS: Migration = {
  up: (file) => ({
    ...file,
    layers: Array.isArray(file.layers)
      ? file.layers.map((layer) => layer && { ...layer, activation: undefined })
      : file.layers,
  }),
  down: (file) => ((file as ModelFile).layers.some(({ activation }) => activation) ? undefined : file),
};

const MODEL: DocumentFormat<ModelFile> = {
  noun: 'model',
  migrations: [WITH_ACTIVATIONS],
  schema: ModelSchema,
};

/** Reads a model file's text. Throws an `InputError` that names whatever is wrong with it. */
export function parseModel(text: string): Model {
  checkText('parseModel: the text', text);
  const file = parseDocument(MODEL, text);
  const senses = SENSES_NAMES.find((name) => name === file.senses);
  if (!senses)
    throw new InputError(
      `this model has unknown senses, ${quote(file.senses)}; they must be ${anyOf(SENSES_NAMES)}`,
    );

  const rows = file.layers.flatMap(({ weights, bias }) => [bias, ...weights]);
  const parameters = rows.reduce((sum, row) => sum + row.length, 0);
  if (parameters > MAX_PARAMETERS) {
    throw new InputError(
      `this model has ${parameters.toLocaleString('en')} parameters, and the most is a million`,
    );
  }

  let inputs = SENSES[senses].labels.length;
  const network = file.layers.map((layer, index) => {
    const parsed = parseLayer(layer, inputs, `layers[${index}]`);
    inputs = parsed.outputs;
    return parsed;
  });
  if (network.length === 0) throw damaged('model', 'it has no layers');
  if (inputs !== ACTIONS)
    throw damaged('model', `its last layer has ${inputs} outputs, but must have ${ACTIONS}`);
  return { senses, network, training: file.training };
}

function parseLayer(layer: ModelFile['layers'][number], inputs: number, place: string): Layer {
  const { weights, bias } = layer;
  const activation = ACTIVATIONS.find((name) => name === layer.activation);
  if (layer.activation !== undefined && !activation) {
    throw new InputError(
      `this model has an unknown activation in ${place}, ${quote(layer.activation)}; it must be ${anyOf(ACTIVATIONS)}`,
    );
  }
  if (weights.length === 0) throw damaged('model', `${place}.weights is empty`);
  return {
    inputs,
    outputs: weights.length,
    weights: Float32Array.from(
      weights.flatMap((row, output) => numbersIn(row, inputs, `${place}.weights[${output}]`)),
    ),
    bias: Float32Array.from(numbersIn(bias, weights.length, `${place}.bias`)),
    ...(activation && { activation }),
  };
}

function numbersIn(row: unknown[], length: number, place: string): number[] {
  if (row.length !== length)
    throw damaged('model', `${place} has ${row.length} numbers, but must have ${length}`);
  const wrong = row.findIndex((value) => typeof value !== 'number' || !Number.isFinite(Math.fround(value)));
  if (wrong >= 0) throw damaged('model', `${place}[${wrong}] is not a finite 32-bit number`);
  return row as number[];
}

/** A model as the text of its file. */
export function makeModel(model: Model): string {
  checkModel('makeModel: the model', model);
  const { senses, network, training } = model;
  const isRelu = isReluNetwork(network);
  const layers = network.map(({ inputs, outputs, weights, bias }, index) => ({
    activation: isRelu ? undefined : activationOf(network, index),
    weights: Array.from({ length: outputs }, (_, output) =>
      Array.from(weights.subarray(output * inputs, (output + 1) * inputs), shortest),
    ),
    bias: Array.from(bias, shortest),
  }));
  return makeDocument(MODEL, { senses, training, layers });
}

/** The fewest digits that read back as the same float32. */
function shortest(value: number): number {
  return (
    [7, 8, 9].map((digits) => +value.toPrecision(digits)).find((short) => Math.fround(short) === value) ??
    value
  );
}
