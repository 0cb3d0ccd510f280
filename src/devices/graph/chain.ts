import { damaged } from '../../base/document.ts';
import { InputError } from '../../base/errors.ts';
import { ACTIONS } from '../../learn/actions.ts';
import type { Network } from '../../learn/network/network.ts';
import { describeShape, sizeOf } from './constants.ts';
import { fold } from './fold.ts';
import { type Graph, MAX_OPERATORS, type Step } from './graph.ts';

const MAX_OUTPUTS = 8;
const MOST_NAMED = 5;

/** The network behind a graph's first output that chooses among three actions. Others, such as a value, are left. */
export function networkOf<Value>(graph: Graph<Value>): Network {
  const { outputs } = graph;
  if (outputs.length === 0) throw damaged('model', 'it has no outputs');
  if (outputs.length > MAX_OUTPUTS)
    throw new InputError(`this model has ${outputs.length} outputs, and the most is ${MAX_OUTPUTS}`);

  const sizes: number[] = [];
  let refusal: InputError | undefined;
  for (const output of outputs) {
    try {
      const network = networkTo(graph, output);
      const size = network[network.length - 1].outputs;
      if (size === ACTIONS) return network;
      sizes.push(size);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refusal ??= error;
    }
  }
  const shapes = sizes.map((size) => `[${size}]`).join(' and ');
  throw (
    refusal ??
    new InputError(
      `this model's output has the shape ${shapes}, but must have [${ACTIONS}]: straight, right and left`,
    )
  );
}

/** Walks back from an output to the input. */
function networkTo<Value>(graph: Graph<Value>, output: Value): Network {
  const steps: Step[] = [];
  const lacking: string[] = [];
  let value: Value | undefined = output;
  for (let walked = 0; value !== undefined && !graph.inputShape(value); walked++) {
    if (walked > MAX_OPERATORS) throw damaged('model', 'its operators go round in a circle');
    const link = graph.linkTo(value);
    if (link.lacking) lacking.unshift(link.lacking);
    steps.unshift(...link.steps);
    value = link.from;
  }
  if (lacking.length > 0) throw lacks([...new Set(lacking)]);
  const shape = value === undefined ? undefined : graph.inputShape(value);
  if (!shape) throw damaged('model', 'its output does not come from its input');

  const network = fold(steps);
  const { inputs } = network[0];
  // The first dimension may count a batch.
  const fits = [shape, shape.slice(1)].some(
    (sides) => sides.every((side) => side > 0) && sizeOf(sides) === inputs,
  );
  if (fits || shape.length === 0 || shape.slice(-1)[0] < 0) return network;
  throw new InputError(
    `this model's input has the shape ${describeShape(shape)}, but its first layer takes ${inputs} values`,
  );
}

function lacks(names: readonly string[]): InputError {
  const advice = names.includes('Multinomial')
    ? 'it draws its action at random, so export it with deterministic=True'
    : 'it reads dense layers with ReLU or tanh';
  const list = names.slice(0, MOST_NAMED).join(', ') + (names.length > MOST_NAMED ? ' and more' : '');
  return new InputError(`this model uses ${list}, which Serpentry lacks; ${advice}`);
}
