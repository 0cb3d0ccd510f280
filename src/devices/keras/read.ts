// Keras's `.keras` and `.h5`: a description of the layers as JSON, and their weights in HDF5.
import * as v from 'valibot';
import { damaged } from '../../base/document.ts';
import { quote } from '../../base/errors.ts';
import { textOf } from '../cursor.ts';
import { type Between, bareNetwork, denseSteps } from '../graph/bare.ts';
import { networkOf, type Reading } from '../graph/chain.ts';
import {
  type ChainLink,
  type Constant,
  checkOperatorCount,
  checkShape,
  type Graph,
  normalisationSteps,
  parseJson,
  type Step,
  transposed,
} from '../graph/graph.ts';
import type { Archive } from '../zip.ts';
import { openHdf5 } from './hdf5.ts';
import {
  bareLayers,
  MAX_NESTING,
  NORMALISATION_EPSILON,
  numberOf,
  type StoredLayer,
  storedLayers,
} from './weights.ts';

const WEIGHTS = 'model.weights.h5';

/** No layer that is read has more. */
const MOST_INPUTS = 8;

const MODELS = ['Sequential', 'Functional', 'Model'];

/** These do nothing once training is over, or only reshape. */
const UNCHANGING =
  /^(InputLayer|Flatten|Reshape|Identity|ActivityRegularization|GaussianNoise|(Alpha|Gaussian)?Dropout)$/;

/** What a duelling head joins its two streams with: layers, Keras 3's operations, or TensorFlow's. */
const JOINING =
  /^(Add|Subtract|Mean|Max|Concatenate|Lambda|TensorFlowOpLayer|(__operators__|math)\.(add|subtract|reduce_mean|reduce_max))$/;

/** Of the LeakyReLU layer, and of the function. */
const LAYER_SLOPE = 0.3;
const FUNCTION_SLOPE = 0.2;

const LayerSchema = v.object({
  class_name: v.string(),
  // The oldest Sequential is only a list of its layers.
  config: v.pipe(
    v.unknown(),
    v.transform((config) => (Array.isArray(config) ? { layers: config } : config)),
    v.record(v.string(), v.unknown()),
  ),
  inbound_nodes: v.optional(v.array(v.unknown()), []),
});

type Layer = v.InferOutput<typeof LayerSchema>;

export const isKerasArchive = (archive: Archive): boolean =>
  archive.has('config.json') && archive.has(WEIGHTS);

/** `between` is for a file that does not describe its layers: one of weights alone, or of a subclass of `Model`. */
export function readKeras(file: Uint8Array | Archive, between: Partial<Between>): Reading {
  const read = (name: string): Uint8Array =>
    file instanceof Uint8Array ? file : (file.get(name)?.() ?? new Uint8Array());
  const root = openHdf5(read(WEIGHTS));
  const text = file instanceof Uint8Array ? root.texts('model_config')[0] : textOf(read('config.json'));
  const model = text === undefined ? undefined : parseJson(LayerSchema, text, 'its description');
  const { layers, isByName } = storedLayers(root);
  if (model && MODELS.includes(model.class_name)) return networkOf(new KerasGraph(model, layers, isByName));

  const leaks = layers.some(({ name, path }) => /leaky_re_lu/.test(`${name} ${path}`));
  const { activation = leaks ? 'leaky_relu' : 'relu', slope = LAYER_SLOPE } = between;
  return bareNetwork(bareLayers(layers), { activation, slope });
}

/** A layer in its place. */
interface Node {
  readonly kind: string;
  readonly config: Layer['config'];
  readonly inputs: readonly Node[];
  weights(): Constant[];
}

/** The names of the layers whose outputs something refers to, each as [name, call, output] at some depth. */
function sourcesIn(value: unknown, depth = 0): string[] {
  if (typeof value !== 'object' || value === null || depth > MAX_NESTING) return [];
  const isSource = Array.isArray(value) && typeof value[0] === 'string' && typeof value[1] === 'number';
  return [
    ...(isSource ? [value[0]] : []),
    ...Object.values(value).flatMap((item) => sourcesIn(item, depth + 1)),
  ];
}

const snakeCase = (name: string): string =>
  name
    .slice(0, 100)
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .toLowerCase();

class KerasGraph implements Graph<Node> {
  readonly outputs: readonly Node[];
  readonly note = undefined;
  readonly #stored: readonly StoredLayer[];
  readonly #isByName: boolean;
  #count = 0;

  constructor(model: Layer, stored: readonly StoredLayer[], isByName: boolean) {
    this.#stored = stored;
    this.#isByName = isByName;
    this.outputs = this.#outputsOf(
      model,
      { kind: 'InputLayer', config: {}, inputs: [], weights: () => [] },
      [],
    );
  }

  /** Joins up a model's layers. `path` leads to its weights, and is empty for the outermost. */
  #outputsOf({ class_name: modelKind, config: model }: Layer, input: Node, path: readonly string[]): Node[] {
    const list = Array.isArray(model.layers) ? model.layers : [];
    this.#count = checkOperatorCount(this.#count + list.length);
    if (!v.is(v.array(LayerSchema), list) || path.length > MAX_NESTING)
      throw damaged('model', 'its description makes no sense');
    const nodes = new Map<unknown, Node>();
    const find = (name: string): Node => {
      const node = nodes.get(name);
      if (!node) throw damaged('model', `nothing makes its value ${quote(name)}`);
      return node;
    };
    const kinds: string[] = [];
    let last = input;
    for (const layer of v.parse(v.array(LayerSchema), list)) {
      const { class_name: name, config, inbound_nodes: calls } = layer;
      const own = this.#pathOf(path, layer, kinds.filter((other) => other === name).length);
      kinds.push(name);
      const inputs =
        modelKind === 'Sequential' ? [last] : sourcesIn(calls[0]).slice(0, MOST_INPUTS).map(find);
      const weights = (): Constant[] => this.#weightsAt(own, config.name);
      const kind = name === 'TFOpLambda' && typeof config.function === 'string' ? config.function : name;
      if (calls.length > 1) last = { kind: 'a layer that is called twice', config, inputs, weights };
      else if (name === 'InputLayer') last = path.length > 0 ? input : { kind, config, inputs: [], weights };
      else if (MODELS.includes(name)) {
        const outputs = this.#outputsOf(layer, inputs[0] ?? input, own);
        const isSimple = inputs.length === 1 && outputs.length === 1;
        last = isSimple
          ? outputs[0]
          : { kind: 'an inner model with several inputs or outputs', config, inputs, weights };
      } else last = { kind, config, inputs, weights };
      nodes.set(config.name, last);
    }
    return modelKind === 'Sequential' ? [last] : sourcesIn(model.output_layers).map(find);
  }

  /** Of the layer that follows `earlier` others of its class, in the model at `path`. */
  #pathOf(path: readonly string[], { class_name: kind, config }: Layer, earlier: number): string[] {
    if (this.#isByName) return [...path, typeof config.name === 'string' ? config.name : ''];
    const [group, own] = [[...path, 'layers'], snakeCase(kind)];
    // Some versions skip numbers.
    const keys = this.#stored
      .filter((layer) => group.every((key, at) => layer.path[at] === key))
      .map((layer) => layer.path[group.length] ?? '')
      .filter((key) => key === own || key === `${own}_${numberOf(key)}`);
    return [...group, [...new Set(keys)].sort((a, b) => numberOf(a) - numberOf(b))[earlier]];
  }

  #weightsAt(path: readonly string[], name: unknown): Constant[] {
    const layer = this.#stored.find((other) =>
      this.#isByName
        ? other.path[0] === path[0] && (path.length === 1 || other.name === name)
        : other.path.length === path.length && path.every((key, at) => other.path[at] === key),
    );
    // A Normalization also keeps a count.
    return (layer?.tensors ?? []).filter(({ shape }) => shape.length > 0).map(({ read }) => read());
  }

  inputShape({ kind, config, inputs }: Node): readonly number[] | undefined {
    if (kind !== 'InputLayer' || inputs.length > 0) return undefined;
    const shape = config.batch_shape ?? config.batch_input_shape;
    return checkShape(
      Array.isArray(shape) ? shape.map((side) => (typeof side === 'number' ? side : -1)) : [],
    );
  }

  linkTo(node: Node): ChainLink<Node> {
    const advantage = JOINING.test(node.kind) && advantageBehind(node);
    if (advantage) {
      return {
        from: advantage,
        steps: [{ kind: 'choice', name: node.kind }],
        note: 'Its last layers were assumed to be a duelling head, whose value changes no move and is left out.',
      };
    }
    const steps = stepsOf(node);
    const from = node.inputs[0];
    return typeof steps === 'string' ? { from, steps: [], lacking: steps } : { from, steps };
  }
}

/** If a node only joins a dense layer of one unit with another, the other. A Lambda's code is never read. */
function advantageBehind(node: Node): Node | undefined {
  const nodes = new Set([node]);
  for (const { kind, inputs } of nodes) if (JOINING.test(kind)) for (const input of inputs) nodes.add(input);
  const streams = [...nodes].filter(({ kind }) => !JOINING.test(kind));
  const wide = streams.filter(({ config }) => config.units !== 1);
  const isDuelling =
    streams.length === 2 && wide.length === 1 && streams.every(({ kind }) => kind === 'Dense');
  return isDuelling ? wide[0] : undefined;
}

/** What is not a number becomes NaN, and is refused with the weights that it spoils. */
const numberIn = (value: unknown, usual: number): number =>
  typeof (value ?? usual) === 'number' ? ((value ?? usual) as number) : Number.NaN;

function numbersIn(value: unknown, usual: number): Float64Array {
  // A NumPy array, a tensor or a tuple is wrapped as a layer is.
  const { success, output } = v.safeParse(LayerSchema, value);
  return Float64Array.from([success ? output.config.value : value].flat(3), (one) => numberIn(one, usual));
}

const shown = (name: string): string => (/^[\w. ]{1,60}$/.test(name) ? name : quote(name));

const leaky = (slope: number): Step[] => [{ kind: 'activation', activation: 'leaky_relu', slope }];

/** Or what to call it, if Serpentry lacks it. */
function stepsOf({ kind, config, weights }: Pick<Node, 'kind' | 'config' | 'weights'>): Step[] | string {
  if (UNCHANGING.test(kind)) return [];
  function take(count: number): Constant[] {
    const all = weights();
    if (all.length === count) return all;
    throw damaged('model', `a ${kind} layer has ${all.length} arrays of weights, but needs ${count}`);
  }
  switch (kind) {
    case 'Dense': {
      const activation = activationSteps(config.activation);
      if (typeof activation === 'string') return activation;
      const [kernel, bias] = take(config.use_bias === false ? 1 : 2);
      return [...denseSteps({ weights: transposed(kernel), bias }), ...activation];
    }
    case 'Activation':
      return activationSteps(config.activation);
    case 'Softmax':
      return activationSteps('softmax');
    case 'LeakyReLU':
      return leaky(numberIn(config.negative_slope ?? config.alpha, LAYER_SLOPE));
    case 'ReLU':
      if (config.max_value != null || config.threshold) return 'ReLU with a limit or a threshold';
      return config.negative_slope ? leaky(numberIn(config.negative_slope, 0)) : activationSteps('relu');
    case 'Rescaling':
      return [
        { kind: 'multiply', by: numbersIn(config.scale, 1) },
        { kind: 'add', by: numbersIn(config.offset, 0) },
      ];
    case 'BatchNormalization': {
      if (config.renorm) return 'BatchNormalization with renorm';
      const [hasScale, hasBias] = [config.scale !== false, config.center !== false];
      const all = take(2 + +hasScale + +hasBias);
      const [scale, bias] = [hasScale ? all.shift() : undefined, hasBias ? all.shift() : undefined];
      const epsilon = numberIn(config.epsilon, NORMALISATION_EPSILON);
      return normalisationSteps({ scale, bias, mean: all[0], variance: all[1] }, epsilon);
    }
    case 'Normalization': {
      if (config.invert) return 'an inverted Normalization';
      const [mean, variance] =
        config.mean == null
          ? take(2)
          : [config.mean, config.variance].map((given) => ({ values: numbersIn(given, 0) }));
      return normalisationSteps(
        { mean, variance: { values: variance.values.map((value) => Math.max(value, 1e-14)) } },
        0,
      );
    }
    default:
      return shown(kind);
  }
}

/** An activation is a function's name, or a layer. */
function activationSteps(activation: unknown): Step[] | string {
  const name = activation ?? 'linear';
  if (name === 'linear') return [];
  if (name === 'relu' || name === 'tanh') return [{ kind: 'activation', activation: name }];
  if (name === 'leaky_relu') return leaky(FUNCTION_SLOPE);
  if (name === 'softmax' || name === 'log_softmax') return [{ kind: 'choice', name }];
  const { success, output } = v.safeParse(LayerSchema, name);
  if (success && ['LeakyReLU', 'ReLU', 'Softmax'].includes(output.class_name))
    return stepsOf({ kind: output.class_name, config: output.config, weights: () => [] });
  return typeof name === 'string'
    ? shown(name)
    : success
      ? shown(output.class_name)
      : 'an activation of its own';
}
