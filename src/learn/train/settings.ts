import { choiceField, decimalField, type Field, wholeField } from '../../base/field.ts';
import type { SensesName } from '../senses/senses.ts';

export const METHODS = ['dqn', 'evolve'] as const;
export type Method = (typeof METHODS)[number];

export const METHOD_FIELD = choiceField(METHODS);
export const SECONDS_FIELD = decimalField(0.1, 1_000_000);

/** What each method counts. */
export const COUNT_NOUNS = { dqn: 'update', evolve: 'generation' } as const;

/** How long training takes when nobody says. */
export const DEFAULT_SECONDS = {
  dqn: { basic: 3, rich: 60, sight: 60 },
  evolve: { basic: 45, rich: 60, sight: 60 },
} as const;

export interface TrainingSetting {
  readonly method: Method;
  readonly field: Field<number>;
  readonly initial: Readonly<Record<SensesName, number>>;
  readonly label: string;
  readonly help: string;
}

function setting(
  method: Method,
  label: string,
  field: Field<number>,
  [basic, rich = basic]: number[],
  help: string,
): TrainingSetting {
  return { method, field, initial: { basic, rich, sight: rich }, label, help };
}

/** The kernel works on four rows at a time. */
const BATCH_CHOICES = choiceField(['8', '16', '32', '64', '128', '256']);
const BATCH_FIELD: Field<number> = {
  ...BATCH_CHOICES,
  parse: (text) => Number(BATCH_CHOICES.parse(text)) || undefined,
  format: String,
};

const REWARD = decimalField(0, 1_000_000);

/** Every setting, declared once, with its value for basic senses and, where that differs, for rich ones. */
export const TRAINING_SETTINGS = {
  learningRate: setting(
    'dqn',
    'Learning rate',
    decimalField(0.000001, 1000),
    [0.001, 0.0003],
    "The size of Adam's steps",
  ),
  discount: setting(
    'dqn',
    'Discount',
    decimalField(0, 1),
    [0.9, 0.995],
    'What a reward one step later counts for',
  ),
  batch: setting('dqn', 'Batch', BATCH_FIELD, [64], 'Remembered steps in each update'),
  memory: setting(
    'dqn',
    'Replay memory',
    wholeField(1, 200_000),
    [50_000, 200_000],
    'The latest steps that are kept to learn from',
  ),
  targetEvery: setting(
    'dqn',
    'Target refresh',
    wholeField(1, 1_000_000),
    [200, 1000],
    'Updates between copies to the target network',
  ),
  exploreFor: setting(
    'dqn',
    'Exploration time',
    wholeField(1, 100_000_000),
    [5000],
    'Updates over which random moves fade out',
  ),
  exploreLeast: setting(
    'dqn',
    'Least exploration',
    decimalField(0, 1),
    [0.01, 0.001],
    'The share of moves that stays random',
  ),
  foodReward: setting('dqn', 'Food reward', REWARD, [10], 'Gained for each food'),
  crashPenalty: setting(
    'dqn',
    'Crash penalty',
    REWARD,
    [10],
    'Lost for a crash, or for running out of steps',
  ),
  stepPenalty: setting('dqn', 'Step penalty', REWARD, [0.01], 'Lost for each other step'),
  population: setting(
    'evolve',
    'Population',
    wholeField(4, 5000),
    [200, 100],
    'Policies tried in each generation',
  ),
  elite: setting(
    'evolve',
    'Elite',
    wholeField(1, 100),
    [15, 10],
    'The best percent of them, which the next is drawn from',
  ),
  trials: setting('evolve', 'Trials', wholeField(1, 1000), [3, 1], 'Games that each policy plays'),
};

export type SettingName = keyof typeof TRAINING_SETTINGS;

export const SETTING_NAMES = Object.keys(TRAINING_SETTINGS) as SettingName[];

export function settingsFor(method: Method): SettingName[] {
  return SETTING_NAMES.filter((name) => TRAINING_SETTINGS[name].method === method);
}
