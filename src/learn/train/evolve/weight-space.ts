// With rich senses the three moves are judged alike: each gets the same weighted sum of its own senses.
// Each weight may also grow or shrink with hunger and with how full the board is. That leaves just 30
// numbers to search, and they are written straight into a network.
import { nextRandom, type Random } from '../../../base/random.ts';
import { ACTIONS } from '../../actions.ts';
import { emptyLayer, type Network } from '../../network/network.ts';
import { FILLED, HUNGER, MOVE_SENSES, RICH_LABELS } from '../../senses/rich.ts';
import type { SearchSpace } from './evolve.ts';

/** What a set of weights is scaled by: nothing, or one of these senses. */
const GATES = [undefined, HUNGER, FILLED];

/** For each gate: a weight for each of a move's senses, then a liking for turning right and for turning left. */
const PER_GATE = MOVE_SENSES.length + 2;
const WEIGHTS = GATES.length * PER_GATE;

/** Added to each variance, less with each generation, so that the search does not settle too soon. */
const EXTRA_VARIANCE = 1.5;

function networkOf(weights: readonly number[]): Network {
  const hidden = emptyLayer(
    RICH_LABELS.length,
    GATES.length * ACTIONS * MOVE_SENSES.length + GATES.length - 1,
  );
  const last = emptyLayer(hidden.outputs, ACTIONS);
  let units = 0;

  /** A unit that is the soft "and" of some senses: ReLU(a + b - 1). */
  function addUnit(...senses: (number | undefined)[]): number {
    const inputs = senses.filter((sense) => sense !== undefined);
    for (const input of inputs) hidden.weights[units * hidden.inputs + input] = 1;
    hidden.bias[units] = 1 - inputs.length;
    return units++;
  }

  GATES.forEach((gate, index) => {
    const own = weights.slice(index * PER_GATE, (index + 1) * PER_GATE);
    const gateUnit = gate === undefined ? undefined : addUnit(gate);
    for (let action = 0; action < ACTIONS; action++) {
      const row = action * last.inputs;
      for (const sense of MOVE_SENSES.keys()) {
        last.weights[row + addUnit(action * MOVE_SENSES.length + sense, gate)] = own[sense];
      }
      const liking = action === 0 ? 0 : own[MOVE_SENSES.length + action - 1];
      if (gateUnit === undefined) last.bias[action] = liking;
      else last.weights[row + gateUnit] = liking;
    }
  });
  return [hidden, last];
}

function gaussian(random: Random): number {
  return Math.sqrt(-2 * Math.log(1 - nextRandom(random))) * Math.cos(2 * Math.PI * nextRandom(random));
}

const meanOf = (values: readonly number[]): number =>
  values.reduce((sum, value) => sum + value) / values.length;

/** The distribution is each weight's mean, and then each one's deviation. */
export const WEIGHT_SPACE: SearchSpace<number[]> = {
  stride: 2,
  initialDistribution: () => [...Array(WEIGHTS).fill(0), ...Array(WEIGHTS).fill(1)],
  sample: (distribution, random) =>
    distribution.slice(0, WEIGHTS).map((mean, at) => mean + distribution[WEIGHTS + at] * gaussian(random)),
  policyOf: (weights) => ({ senses: 'rich', network: networkOf(weights) }),
  update(_, elite, generation) {
    const means = elite[0].map((_, at) => meanOf(elite.map((weights) => weights[at])));
    const variances = means.map((mean, at) => meanOf(elite.map((weights) => (weights[at] - mean) ** 2)));
    return [
      ...means,
      ...variances.map((variance) => Math.sqrt(variance + EXTRA_VARIANCE / (1 + generation / 8))),
    ];
  },
  networkOf,
};
