import * as v from 'valibot';
import { MAX_SNAKES } from '../../engine/maps/map.ts';
import { type RulesetName, SOLO_RULESET_NAMES } from '../../engine/rules/rulesets.ts';
import { type Keys, SOLO_KEYS } from '../input/keys.ts';
import { DEFAULT_LINEUP, type Lineup, ROUNDS_FIELD } from '../input/lineup.ts';
import { makeSetup, parseSetup } from '../links/link.ts';
import { defaultSetup, type Setup } from '../setup.ts';
import type { StoredDocument } from './storage.ts';

export interface Settings {
  /** The solo ruleset that was last chosen. */
  readonly ruleset: RulesetName;
  /** Each ruleset as it was last changed, by `makeSetup`. */
  readonly setups: Readonly<Record<string, string>>;
  readonly soloKeys: Keys;
  readonly muted: boolean;
  /** Whether to draw what bots are planning. It is stored under the name that it had when that was only slime. */
  readonly showsSlime: boolean;
  readonly lineup: Lineup;
}

const Codes = v.array(v.pipe(v.string(), v.regex(/^\w+$/)));
const KeysSchema = v.object({ up: Codes, down: Codes, left: Codes, right: Codes });

const LineupSchema: v.GenericSchema<Lineup> = v.object({
  bots: v.pipe(v.array(v.string()), v.maxLength(MAX_SNAKES)),
  keys: v.pipe(v.array(KeysSchema), v.length(MAX_SNAKES)),
  rounds: v.pipe(
    v.number(),
    v.check((rounds) => ROUNDS_FIELD.parse(String(rounds)) !== undefined),
  ),
});

export const SETTINGS: StoredDocument<Settings> = {
  noun: 'settings',
  schema: v.object({
    ruleset: v.picklist(SOLO_RULESET_NAMES),
    setups: v.pipe(
      v.record(v.string(), v.string()),
      v.check((setups) => Object.entries(setups).every(([name, text]) => parseSetup(text).ruleset === name)),
    ),
    soloKeys: KeysSchema,
    muted: v.boolean(),
    showsSlime: v.optional(v.boolean(), false),
    lineup: v.optional(LineupSchema, DEFAULT_LINEUP),
  }),
  initial: {
    ruleset: 'classic',
    setups: {},
    soloKeys: SOLO_KEYS,
    muted: false,
    showsSlime: false,
    lineup: DEFAULT_LINEUP,
  },
};

export function rememberedSetup(settings: Settings, ruleset: RulesetName): Setup {
  const text = settings.setups[ruleset];
  return text ? parseSetup(text) : defaultSetup(ruleset);
}

export function withSetup(settings: Settings, setup: Setup): Settings {
  return {
    ...settings,
    ruleset: setup.rules.mode === 'solo' ? setup.ruleset : settings.ruleset,
    setups: { ...settings.setups, [setup.ruleset]: makeSetup(setup) },
  };
}
