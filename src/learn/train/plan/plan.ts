import { InputError } from '../../../base/errors.ts';
import { choiceField, parseField, SEED_FIELD } from '../../../base/field.ts';
import { makeMap, parseMap } from '../../../engine/maps/map.ts';
import {
  changedRules,
  makeRuleTexts,
  parseRules,
  RULESET_FIELD,
  RuleError,
  type RuleTexts,
} from '../../../engine/rules/parse.ts';
import { RULES, type Rules, ruleKey } from '../../../engine/rules/rules.ts';
import type { RulesetName } from '../../../engine/rules/rulesets.ts';
import { SENSES, SENSES_NAMES, type SensesName } from '../../senses/senses.ts';
import { isContest, parseBoards } from './boards.ts';
import { DEFAULT_HIDDEN, HIDDEN_FIELD } from './hidden.ts';
import {
  defaultOf,
  fieldOf,
  METHOD_FIELD,
  type Method,
  SETTING_NAMES,
  type SettingName,
  settingsFor,
} from './settings.ts';

/** Whom a network can be trained against: a built-in bot, or its own earlier selves. */
export const OPPONENT_NAMES = ['greedy', 'slime', 'hunter', 'self'] as const;
export type OpponentName = (typeof OPPONENT_NAMES)[number];

/** Everything that decides what a run learns. With a count of updates or generations, it decides the model. */
export interface Plan {
  readonly method: Method;
  readonly senses: SensesName;
  readonly seed: number;
  readonly ruleset: RulesetName;
  readonly rules: Rules;
  /** The mix as it was written, if there is one, and the rules of each board: without a mix, `rules` alone. */
  readonly mix: string | null;
  readonly boards: readonly Rules[];
  /** They take turns, game by game. There are none unless some board has rivals. */
  readonly against: readonly OpponentName[];
  /** The units of each hidden layer. Evolution has its own. */
  readonly hidden: readonly number[];
  readonly settings: Readonly<Record<SettingName, number>>;
}

/** A plan as people and files write it. Unchecked. */
export interface PlanText {
  readonly method: string;
  readonly senses: string;
  readonly seed: number;
  /** If it is left out, `neuro`; or `battle`, where there are opponents and no mix. */
  readonly ruleset?: string;
  /** Changes to the ruleset. */
  readonly rules: RuleTexts;
  readonly map: string | null;
  readonly boards?: string;
  readonly against?: string;
  readonly hidden?: string;
  /** By the names of their flags. Any that are left out have their default values. */
  readonly settings: Readonly<Record<string, string>>;
}

const SENSES_FIELD = choiceField(SENSES_NAMES);
const OPPONENT_FIELD = choiceField(OPPONENT_NAMES);

const TEXT_SETTINGS = { dqn: ['hidden'], evolve: [], ppo: ['hidden', 'boards', 'against'] } as const;

export function parsePlan(text: PlanText): Plan {
  const method = parseField(METHOD_FIELD, '--method', text.method);
  const senses = parseField(SENSES_FIELD, '--senses', text.senses);
  if (method === 'evolve' && senses === 'sight')
    throw new InputError('--method evolve needs basic or rich senses: sight has too many weights to search');
  const known: string[] = [...settingsFor(method).map(ruleKey), ...TEXT_SETTINGS[method]];
  const given = [
    ...Object.keys(text.settings),
    ...TEXT_SETTINGS.ppo.filter((key) => text[key] !== undefined),
  ];
  const stray = given.find((key) => !known.includes(key));
  if (stray) throw new InputError(`--${stray} is not a setting of --method ${method}`);

  const settings = SETTING_NAMES.map((name) => {
    const value = text.settings[ruleKey(name)];
    const field = fieldOf(name, senses);
    return [
      name,
      value === undefined ? defaultOf(name, method, senses) : parseField(field, `--${ruleKey(name)}`, value),
    ];
  });
  return {
    method,
    senses,
    seed: parseField(SEED_FIELD, '--seed', String(text.seed)),
    ...parseGames(text, method, senses),
    hidden:
      method === 'evolve'
        ? []
        : parseField(HIDDEN_FIELD, '--hidden', text.hidden ?? `${DEFAULT_HIDDEN[method][senses]}`),
    settings: Object.fromEntries(settings),
  };
}

function parseGames(
  text: PlanText,
  method: Method,
  senses: SensesName,
): Pick<Plan, 'ruleset' | 'rules' | 'mix' | 'boards' | 'against'> {
  const mix = text.boards ?? null;
  const implied = text.against !== undefined && mix === null ? 'battle' : 'neuro';
  const ruleset = parseField(RULESET_FIELD, 'The ruleset', text.ruleset ?? implied);
  const map = text.map === null ? null : parseMap(text.map);
  const rules = parseRules(ruleset, text.rules, map);
  const boards = mix === null ? [rules] : parseBoards(mix, { ruleset, rules: text.rules, map });
  if (method !== 'ppo' && rules.mode === 'battle')
    throw new InputError(`--method ${method} trains alone; ${ruleset} needs --method ppo`);
  for (const board of boards) checkTrainable(board, senses);

  const hasRivals = boards.some(isContest);
  if (text.against !== undefined && !hasRivals)
    throw new InputError('--against needs a game with rivals, such as battle or arena');
  const names = hasRivals ? (text.against ?? 'slime').split(',') : [];
  return {
    ruleset,
    rules,
    mix,
    boards,
    against: names.map((name) => parseField(OPPONENT_FIELD, '--against', name)),
  };
}

function checkTrainable(rules: Rules, senses: SensesName): void {
  if (rules.prize === 'steered')
    throw new RuleError('prize', 'cannot be steered in training: it takes a person');
  const unsensed = changedRules('neuro', rules).find((name) => RULES[name].isNew);
  if (unsensed && senses !== 'sight')
    throw new RuleError(
      unsensed,
      `cannot be trained under with ${senses} senses, which know one food, and no rivals, health, hazards or modes; use --senses sight`,
    );
}

/** The inputs, the units of each hidden layer, and the outputs. */
export function sizesOf({ senses, hidden }: Plan, outputs: number): number[] {
  return [SENSES[senses].labels.length, ...hidden, outputs];
}

/** Every setting is written out, so that a checkpoint does not depend on the defaults. */
export function makePlan({
  method,
  senses,
  seed,
  ruleset,
  rules,
  mix,
  against,
  hidden,
  settings,
}: Plan): PlanText {
  const isAsReleased =
    method === 'evolve' ||
    (method === 'dqn' && senses !== 'sight' && `${hidden}` === `${DEFAULT_HIDDEN.dqn[senses]}`);
  return {
    method,
    senses,
    seed,
    ...(ruleset !== 'neuro' && { ruleset }),
    rules: makeRuleTexts(rules, changedRules(ruleset, rules)),
    map: rules.map && makeMap(rules.map),
    ...(mix !== null && { boards: mix }),
    ...(against.length > 0 && { against: `${against}` }),
    ...(!isAsReleased && { hidden: `${hidden}` }),
    settings: Object.fromEntries(settingsFor(method).map((name) => [ruleKey(name), String(settings[name])])),
  };
}
