import { InputError } from '../../base/errors.ts';
import { choiceField, parseField, SEED_FIELD } from '../../base/field.ts';
import { makeMap, parseMap } from '../../engine/maps/map.ts';
import {
  changedRules,
  makeRuleTexts,
  parseRules,
  RuleError,
  type RuleTexts,
} from '../../engine/rules/parse.ts';
import { RULES, type Rules, ruleKey } from '../../engine/rules/rules.ts';
import { SENSES_NAMES, type SensesName } from '../senses/senses.ts';
import {
  METHOD_FIELD,
  type Method,
  SETTING_NAMES,
  type SettingName,
  settingsFor,
  TRAINING_SETTINGS,
} from './settings.ts';

/** Everything that decides what a run learns. With a count of updates or generations, it decides the model. */
export interface Plan {
  readonly method: Method;
  readonly senses: SensesName;
  readonly seed: number;
  readonly rules: Rules;
  readonly settings: Readonly<Record<SettingName, number>>;
}

/** A plan as people and files write it. Unchecked. */
export interface PlanText {
  readonly method: string;
  readonly senses: string;
  readonly seed: number;
  /** Changes to `neuro`. */
  readonly rules: RuleTexts;
  readonly map: string | null;
  /** By the names of their flags. Any that are left out have their default values. */
  readonly settings: Readonly<Record<string, string>>;
}

const SENSES_FIELD = choiceField(SENSES_NAMES);

export function parsePlan(text: PlanText): Plan {
  const method = parseField(METHOD_FIELD, '--method', text.method);
  const senses = parseField(SENSES_FIELD, '--senses', text.senses);
  if (method === 'evolve' && senses === 'sight')
    throw new InputError('--method evolve needs basic or rich senses: sight has too many weights to search');
  const known = settingsFor(method).map(ruleKey);
  const stray = Object.keys(text.settings).find((key) => !known.includes(key));
  if (stray) throw new InputError(`--${stray} is not a setting of --method ${method}`);

  const settings = SETTING_NAMES.map((name) => {
    const { field, initial } = TRAINING_SETTINGS[name];
    const given = text.settings[ruleKey(name)];
    return [name, given === undefined ? initial[senses] : parseField(field, `--${ruleKey(name)}`, given)];
  });
  return {
    method,
    senses,
    seed: parseField(SEED_FIELD, '--seed', String(text.seed)),
    rules: trainable(parseRules('neuro', text.rules, text.map === null ? null : parseMap(text.map))),
    settings: Object.fromEntries(settings),
  };
}

function trainable(rules: Rules): Rules {
  const name = changedRules('neuro', rules).find((changed) => RULES[changed].isNew);
  if (name)
    throw new RuleError(
      name,
      'cannot be trained under: networks sense one food, and no health, hazards or modes',
    );
  return rules;
}

/** Every setting is written out, so that a checkpoint does not depend on the defaults. */
export function makePlan({ method, senses, seed, rules, settings }: Plan): PlanText {
  return {
    method,
    senses,
    seed,
    rules: makeRuleTexts(rules, changedRules('neuro', rules)),
    map: rules.map && makeMap(rules.map),
    settings: Object.fromEntries(settingsFor(method).map((name) => [ruleKey(name), String(settings[name])])),
  };
}
