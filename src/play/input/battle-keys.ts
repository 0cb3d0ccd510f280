// Which keys steer which seat in a battle.
import { DIRECTION_NAMES } from '../../engine/board/direction.ts';
import { DROP_SHIELD } from '../../engine/core/player.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import {
  ARROWS,
  type Keymap,
  type Keys,
  keyLabel,
  keymapFor,
  letterKeys,
  mapKeys,
  mergeKeys,
  WASD,
} from './keys.ts';
import { type Lineup, MAX_PEOPLE, personSeats, steeredSeats } from './lineup.ts';

/** The order in which a seat's keys are shown and asked for, as in W A S D. */
export const KEY_ORDER = ['up', 'left', 'down', 'right'] as const;

export const SHIELD_KEY = 'Slash';

/** What a seat that has lost its arrows is offered: the first of these that nobody is using. */
const SPARE_KEYS = [letterKeys('IKJL'), letterKeys('TGFH'), WASD, letterKeys('NBVM')];

/** Which of a line-up's sets of keys is a seat's. */
export function keySetOf({ bots }: Lineup, { players }: Rules, seat: number): number {
  return players > MAX_PEOPLE ? seat - bots.length : seat;
}

export function withKeySet(lineup: Lineup, set: number, keys: Keys): Lineup {
  return { ...lineup, keys: lineup.keys.with(set, keys) };
}

/** A seat's own keys, less those that a steered prize takes. */
export function keysOf(lineup: Lineup, rules: Rules, seat: number): Keys {
  // A steered prize needs snakes that move in turn, and so no more than four.
  if (rules.prize !== 'steered') return lineup.keys[keySetOf(lineup, rules, seat)];
  if (seat === rules.players) return ARROWS;
  const taken = [...codesOf(ARROWS), SHIELD_KEY];
  return mapKeys((direction) => lineup.keys[seat][direction].filter((code) => !taken.includes(code)));
}

/** "W A S D": the first key for up, left, down and right. */
export function describeKeys(keys: Keys): string {
  return KEY_ORDER.map((direction) => keyLabel(keys[direction][0] ?? '?')).join(' ');
}

/** Other keys for a seat that a steered prize has taken some from. */
export function offeredKeys(lineup: Lineup, rules: Rules, seat: number): Keys | undefined {
  if (rules.prize !== 'steered') return undefined;
  if (codesOf(keysOf(lineup, rules, seat)).length === codesOf(lineup.keys[seat]).length) return undefined;
  const used = codesInUse(lineup, rules);
  return SPARE_KEYS.find((keys) => codesOf(keys).every((code) => !used.includes(code)));
}

/** Keys that have more than one job. */
export function clashesIn(lineup: Lineup, rules: Rules): Set<string> {
  return new Set(codesInUse(lineup, rules).filter((code, index, codes) => codes.indexOf(code) !== index));
}

export function describeClashes(clashes: ReadonlySet<string>): string {
  return `Keys clash: ${[...clashes].map(keyLabel).join(', ')} cannot do two things.`;
}

export function battleKeymap(lineup: Lineup, rules: Rules): Keymap {
  const people = personSeats(lineup, rules);
  // Later entries win, so these extras never take a key from a seat or from the prize.
  const extras = people.length === 1 ? keymapFor(mergeKeys(WASD, ARROWS), people[0]) : [];
  const own = steeredSeats(lineup, rules).flatMap((seat) => [
    ...keymapFor(keysOf(lineup, rules, seat), seat),
  ]);
  const keymap = new Map([...extras, ...own]);
  if (rules.prize === 'steered') keymap.set(SHIELD_KEY, { seat: rules.players, move: DROP_SHIELD });
  return keymap;
}

function codesOf(keys: Keys): string[] {
  return DIRECTION_NAMES.flatMap((direction) => keys[direction]);
}

function codesInUse(lineup: Lineup, rules: Rules): string[] {
  return personSeats(lineup, rules).flatMap((seat) => codesOf(keysOf(lineup, rules, seat)));
}
