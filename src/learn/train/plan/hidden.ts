import type { Field } from '../../../base/field.ts';
import type { SensesName } from '../../senses/senses.ts';

const MAX_LAYERS = 4;

/** With this many in every layer, a checkpoint still fits the limit on its size. */
const MAX_UNITS = 256;

/** The first release's checkpoints do not name their layers, so those of `dqn` with basic and rich senses never change. */
export const DEFAULT_HIDDEN: Readonly<Record<'dqn' | 'ppo', Record<SensesName, readonly number[]>>> = {
  dqn: { basic: [24, 24], rich: [32, 24], sight: [64, 32] },
  ppo: { basic: [32, 32], rich: [32, 32], sight: [64, 32] },
};

export const HIDDEN_FIELD: Field<readonly number[]> = {
  control: { kind: 'list' },
  range: `up to ${MAX_LAYERS} layers of 1 to ${MAX_UNITS} units, such as 64,32`,
  parse(text) {
    const units = text.split(',').map((part) => (/^\s*\d+\s*$/.test(part) ? +part : 0));
    return units.length <= MAX_LAYERS && units.every((count) => count >= 1 && count <= MAX_UNITS)
      ? units
      : undefined;
  },
  format: String,
};
