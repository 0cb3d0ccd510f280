import { checkArgument, checkObject, checkOptions, checkText } from '../../base/arguments.ts';
import { InputError } from '../../base/errors.ts';
import { choiceField, parseField } from '../../base/field.ts';
import { checkRules } from '../../engine/core/arguments.ts';
import type { Bot } from '../../engine/core/player.ts';
import { createRules } from '../../engine/rules/parse.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import { SENSES, SENSES_NAMES, type Sense, type SensesName } from '../senses/senses.ts';
import { GRID_PLANES, senseGrid } from './grid.ts';

export interface Rewards {
  readonly food: number;
  /** For a crash, for running out of steps, and for a battle that ends unwon. */
  readonly crash: number;
  /** For any other step. */
  readonly step: number;
  /** For the step that wins a battle. */
  readonly win: number;
}

const DEFAULT_REWARDS: Rewards = { food: 10, crash: -10, step: -0.01, win: 10 };

export interface EnvironmentOptions {
  readonly senses?: SensesName | 'grid';
  /** `neuro` if left out. */
  readonly rules?: Rules;
  readonly rewards?: Partial<Rewards>;
  /** In a battle the learner has the first seat, and these have the others. */
  readonly opponents?: readonly Bot[];
}

/** What all the games of an environment have in common. */
export interface Task {
  readonly rules: Rules;
  readonly rewards: Rewards;
  readonly opponents: readonly Bot[];
  readonly sense: Sense;
  readonly observationShape: readonly number[];
  readonly observationSize: number;
}

/** Checks the options and fills in their defaults. `prefix` comes before an option's name in a mistake. */
export function createTask(options: EnvironmentOptions, prefix = ''): Task {
  checkObject(`${prefix}the options`, options);
  const { senses = 'basic', rules = createRules('neuro'), rewards, opponents = [] } = options;
  checkText(`${prefix}senses`, senses);
  checkRules(`${prefix}rules`, rules);
  const areBots = Array.isArray(opponents) && opponents.every((bot) => typeof bot === 'function');
  checkArgument(areBots, `${prefix}opponents`, 'a list of bots', opponents);
  checkSeats(rules, opponents.length);

  const name = parseField(choiceField([...SENSES_NAMES, 'grid']), 'senses', senses);
  const observationShape =
    name === 'grid' ? [GRID_PLANES, rules.size.height, rules.size.width] : [SENSES[name].labels.length];
  return {
    rules,
    rewards: withDefaults(rewards ?? {}, `${prefix}rewards`),
    opponents,
    sense: name === 'grid' ? senseGrid : SENSES[name].create(),
    observationShape,
    observationSize: observationShape.reduce((size, side) => size * side),
  };
}

function checkSeats({ mode, players }: Rules, opponents: number): void {
  if (opponents === players - 1) return;
  throw new InputError(
    mode === 'solo'
      ? 'An environment with opponents needs the rules of a battle or the arena'
      : `An environment needs solo rules, or an opponent for each other snake: ${players} players need ${players - 1}, not ${opponents}`,
  );
}

function withDefaults(rewards: Partial<Rewards>, name: string): Rewards {
  checkOptions(name, rewards, Object.keys(DEFAULT_REWARDS));
  const given = Object.entries(rewards).filter(([, reward]) => reward !== undefined);
  for (const [key, reward] of given)
    checkArgument(typeof reward === 'number' && !Number.isNaN(reward), `${name}.${key}`, 'a number', reward);
  return { ...DEFAULT_REWARDS, ...Object.fromEntries(given) };
}
