import { existsSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { anyOf, InputError } from '../engine/errors.ts';
import { type GameMap, MAX_SNAKES, parseMap } from '../engine/map.ts';
import { RULESETS, type RulesetName } from '../engine/rulesets.ts';
import { parseRules, type RuleTexts } from '../engine/setup.ts';
import type { BotName } from '../play/bots.ts';
import type { Setup } from '../play/setup.ts';
import { readInput } from './files.ts';
import { type GameFlags, ruleTextsOf } from './flags.ts';
import { shipped } from './package.ts';

/** The rules that flags ask for. `defaults` stand where no flag was given. */
export async function setupFrom(
  ruleset: RulesetName,
  flags: GameFlags,
  defaults: RuleTexts = {},
): Promise<Setup> {
  checkBotCount(ruleset, flags.bots ?? []);
  const map = flags.map === undefined ? null : await readMap(flags.map);
  return { ruleset, rules: parseRules(ruleset, { ...defaults, ...ruleTextsOf(flags) }, map) };
}

function checkBotCount(ruleset: RulesetName, { length }: readonly BotName[]): void {
  if (RULESETS[ruleset].mode === 'solo' && length > 1) {
    throw new InputError(
      `--bots names ${length} bots, but ${ruleset} has one snake; for more, choose battle`,
    );
  }
  if (length > MAX_SNAKES) throw new InputError(`--bots names ${length} bots, but the most is ${MAX_SNAKES}`);
}

export function shippedMapNames(): string[] {
  return readdirSync(shipped('maps')).map((file) => basename(file, '.txt'));
}

/** Reads a map file or, where there is no such file, the shipped map of that name. */
export function readMap(pathOrName: string): Promise<GameMap> {
  const names = shippedMapNames();
  if (existsSync(pathOrName)) return readInput(pathOrName, parseMap);
  if (names.includes(pathOrName)) return readInput(shipped('maps', `${pathOrName}.txt`), parseMap);
  throw new InputError(`there is no map file ${pathOrName}; give a file, or one of ${anyOf(names)}`);
}
