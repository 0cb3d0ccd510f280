import * as v from 'valibot';
import { type RulesetName, SOLO_RULESET_NAMES } from '../engine/rulesets.ts';
import { type Keys, SOLO_KEYS } from './keys.ts';
import { makeSetup, parseSetup, type Setup, usualSetup } from './setup.ts';
import type { Kept } from './shelf.ts';

export interface Settings {
  /** The solo ruleset that was last chosen. */
  readonly ruleset: RulesetName;
  /** Each ruleset as it was last changed, by `makeSetup`. */
  readonly setups: Readonly<Record<string, string>>;
  readonly soloKeys: Keys;
  readonly muted: boolean;
}

const Codes = v.array(v.pipe(v.string(), v.regex(/^\w+$/)));
const KeysSchema = v.object({ up: Codes, down: Codes, left: Codes, right: Codes });

export const SETTINGS: Kept<Settings> = {
  noun: 'settings',
  version: 1,
  schema: v.object({
    ruleset: v.picklist(SOLO_RULESET_NAMES),
    setups: v.pipe(
      v.record(v.string(), v.string()),
      v.check((setups) => Object.entries(setups).every(([name, text]) => parseSetup(text).ruleset === name)),
    ),
    soloKeys: KeysSchema,
    muted: v.boolean(),
  }),
  initial: { ruleset: 'classic', setups: {}, soloKeys: SOLO_KEYS, muted: false },
};

export function rememberedSetup(settings: Settings, ruleset: RulesetName): Setup {
  const text = settings.setups[ruleset];
  return text ? parseSetup(text) : usualSetup(ruleset);
}

export function withSetup(settings: Settings, setup: Setup): Settings {
  return {
    ...settings,
    ruleset: setup.rules.mode === 'solo' ? setup.ruleset : settings.ruleset,
    setups: { ...settings.setups, [setup.ruleset]: makeSetup(setup) },
  };
}
