// With basic senses a policy is just a table of 256 actions. Searching the table finds far better play than
// DQN does, and the network is then fitted to the table.
import { nextRandom } from '../../../base/random.ts';
import { ACTIONS, firstLargest } from '../../actions.ts';
import { BASIC_STATE_COUNT, BASIC_STATES } from '../../senses/basic.ts';
import type { SearchSpace } from './evolve.ts';
import { fitNetwork } from './fit.ts';

/** How far one generation moves the distribution. */
const RATE = 0.3;

/** No safe action becomes less likely than this, so the search never stops trying things. */
const LEAST_CHANCE = 0.005;

/** The search does not spend games on actions that are sure to crash. */
function isWorthTrying(state: number, action: number): boolean {
  return (state & 7) === 7 ? action === 0 : !(state & (1 << action));
}

/** The distribution is a weight for each action of each state. */
function weightsAt(distribution: readonly number[], index: number): number[] {
  return distribution.slice(index * ACTIONS, (index + 1) * ACTIONS);
}

function eachChoice(weightOf: (state: number, action: number, at: number) => number): number[] {
  return BASIC_STATES.flatMap((state, index) =>
    [0, 1, 2].map((action) =>
      isWorthTrying(state, action) ? weightOf(state, action, index * ACTIONS + action) : 0,
    ),
  );
}

export const TABLE_SPACE: SearchSpace<Uint8Array> = {
  stride: 10,
  initialDistribution: () => eachChoice(() => 1 / ACTIONS),
  sample(distribution, random) {
    const table = new Uint8Array(BASIC_STATE_COUNT);
    BASIC_STATES.forEach((state, index) => {
      const straight = distribution[index * ACTIONS];
      const notLeft = straight + distribution[index * ACTIONS + 1];
      const roll = nextRandom(random) * (notLeft + distribution[index * ACTIONS + 2]);
      table[state] = +(roll >= straight) + +(roll >= notLeft);
    });
    return table;
  },
  policyOf: (table) => table,
  update: (distribution, elite) =>
    eachChoice((state, action, at) => {
      const share = elite.reduce((sum, table) => sum + +(table[state] === action), 0) / elite.length;
      return Math.max(LEAST_CHANCE, (1 - RATE) * distribution[at] + RATE * share);
    }),
  networkOf: (distribution) =>
    fitNetwork(BASIC_STATES.map((_, index) => firstLargest(weightsAt(distribution, index)))),
};
