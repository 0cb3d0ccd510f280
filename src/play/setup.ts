import { InputError } from '../engine/errors.ts';
import { parseField, SEED_FIELD } from '../engine/field.ts';
import type { GameMap } from '../engine/map.ts';
import { MAX_SEED } from '../engine/random.ts';
import type { Rules } from '../engine/rules.ts';
import type { RulesetName } from '../engine/rulesets.ts';
import {
  changedRules,
  createRules,
  makeRuleTexts,
  parseRules,
  RULESET_FIELD,
  type RuleTexts,
} from '../engine/setup.ts';
import { makeMapCode, parseMapCode } from './map-code.ts';
import { describeMistake } from './words.ts';

const LINK_VERSION = 1;

/** Rules as someone chose them: a ruleset, perhaps changed. */
export interface Setup {
  readonly ruleset: RulesetName;
  readonly rules: Rules;
}

export function usualSetup(ruleset: RulesetName): Setup {
  return { ruleset, rules: createRules(ruleset) };
}

export function freshSeed(): number {
  return Math.floor(Math.random() * (MAX_SEED + 1));
}

/** Changes some rules. Throws an `InputError` if they then cannot work. */
export function withRules({ ruleset, rules }: Setup, changes: RuleTexts): Setup {
  const texts = { ...makeRuleTexts(rules, changedRules(ruleset, rules)), ...changes };
  return { ruleset, rules: parseRules(ruleset, texts, rules.map) };
}

/** Changes that cannot work, by `ruleKey`. */
export type Refusals = Readonly<Record<string, { readonly text: string; readonly problem: string }>>;

/** Makes every change that can work, latest first so that it may make room for an earlier one. */
export function withWhatWorks(from: Setup, changes: RuleTexts): { setup: Setup; refused: Refusals } {
  let setup = from;
  const refused: Record<string, Refusals[string]> = {};
  for (const [key, text] of Object.entries(changes).reverse()) {
    try {
      setup = withRules(setup, { [key]: text });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused[key] = { text, problem: describeMistake(error) };
    }
  }
  return { setup, refused };
}

/** Sets or removes the map, which takes the place of a size and of random walls. */
export function withMap({ ruleset, rules }: Setup, map: GameMap | null): Setup {
  const kept = changedRules(ruleset, rules).filter((name) => !map || (name !== 'size' && name !== 'density'));
  return { ruleset, rules: parseRules(ruleset, makeRuleTexts(rules, kept), map) };
}

/** A set-up as a query string. Equal rules give equal text, so it also names a best score. */
export function makeSetup({ ruleset, rules }: Setup): string {
  const changes = Object.entries(makeRuleTexts(rules, changedRules(ruleset, rules)));
  const query = new URLSearchParams(changes);
  if (rules.map) query.set('map', makeMapCode(rules.map));
  query.sort();
  return [`ruleset=${ruleset}`, query.toString()].filter(Boolean).join('&');
}

export function parseSetup(query: string): Setup {
  const { ruleset: name = 'classic', map, ...texts } = Object.fromEntries(new URLSearchParams(query));
  const ruleset = parseField(RULESET_FIELD, 'the ruleset', name);
  return { ruleset, rules: parseRules(ruleset, texts, map === undefined ? null : parseMapCode(map)) };
}

/** What a link carries: the rules, and the seed if the game is to be the very same. */
export interface Link {
  readonly setup: Setup;
  readonly seed: number | null;
}

export function makeLink({ setup, seed }: Link): string {
  return `v=${LINK_VERSION}&${makeSetup(setup)}${seed === null ? '' : `&seed=${seed}`}`;
}

export function parseLink(query: string): Link {
  const { v: version = '1', seed, ...rest } = Object.fromEntries(new URLSearchParams(query));
  if (+version > LINK_VERSION) throw new InputError('it was made by a newer Serpentry');
  if (+version !== LINK_VERSION) throw new InputError('its version is damaged');
  return {
    setup: parseSetup(new URLSearchParams(rest).toString()),
    seed: seed === undefined ? null : parseField(SEED_FIELD, 'the seed', seed),
  };
}
