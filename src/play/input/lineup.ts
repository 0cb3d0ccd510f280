import { clamp } from '../../base/clamp.ts';
import { wholeField } from '../../base/field.ts';
import { mostPlayers } from '../../engine/rules/parse.ts';
import type { Rules } from '../../engine/rules/rules.ts';
import { DEFAULT_BOT, type NamedBot, type Roster } from '../bots.ts';
import type { MatchOptions } from '../match/match.ts';
import { seatsFor } from '../match/seats.ts';
import type { Setup } from '../setup.ts';
import { ARROWS, type Keys, letterKeys, mergeKeys, WASD } from './keys.ts';

/** Who sits down to a battle. It stays as it is when the rules change. */
export interface Lineup {
  /** They take the first seats, and people the rest. */
  readonly bots: readonly string[];
  /** For each of four seats, or among more snakes for each of the people in turn. */
  readonly keys: readonly Keys[];
  /** Rounds to win the match. */
  readonly rounds: number;
}

/** As many as there are sets of keys. */
export const MAX_PEOPLE = 4;

export const MAX_ROUNDS = 20;
export const ROUNDS_FIELD = wholeField(1, MAX_ROUNDS);
export const ROUNDS_TEXT = { label: 'Rounds to win', help: 'The match goes to the first to win this many' };

const KEYPAD: Keys = { up: ['Numpad8'], down: ['Numpad5'], left: ['Numpad4'], right: ['Numpad6'] };

export const DEFAULT_LINEUP: Lineup = {
  bots: [DEFAULT_BOT.name],
  keys: [WASD, mergeKeys(ARROWS, KEYPAD), letterKeys('IKJL'), letterKeys('TGFH')],
  rounds: 3,
};

/** The default bot stands in for a model that is no longer there. */
export function botsIn({ bots }: Lineup, { players }: Rules, roster: Roster): NamedBot[] {
  return bots.slice(0, players).map((wanted) => roster.find(({ name }) => name === wanted) ?? DEFAULT_BOT);
}

/** A battle among a line-up. */
export function battleOptions(
  setup: Setup,
  lineup: Lineup,
  roster: Roster,
  seed: number | null,
): MatchOptions {
  return {
    setup,
    seed,
    seats: seatsFor(setup.rules, botsIn(lineup, setup.rules, roster)),
    roundsToWin: lineup.rounds,
  };
}

/** Who sits in a match, with a line-up's keys. */
export function lineupOf({ seats, roundsToWin = 1 }: MatchOptions, { keys }: Lineup): Lineup {
  return { keys, rounds: roundsToWin, bots: seats.flatMap(({ name }) => name ?? []) };
}

/** Where there are more than four bots, a new one is like the last. */
export function withBotCount(lineup: Lineup, count: number): Lineup {
  const spare = (count > MAX_PEOPLE ? lineup.bots.at(-1) : undefined) ?? DEFAULT_BOT.name;
  return {
    ...lineup,
    bots: Array.from({ length: count }, (_, seat) => lineup.bots[seat] ?? spare),
  };
}

/** Fewer snakes push out bots before the last person. */
function withPlayerCount(lineup: Lineup, before: number, after: number): Lineup {
  const hadPerson = lineup.bots.length < before;
  return { ...lineup, bots: lineup.bots.slice(0, hadPerson ? after - 1 : after) };
}

/** The same people among another number of snakes, with bots for the rest. */
export function withSamePeople(lineup: Lineup, before: number, after: number): Lineup {
  return withBotCount(lineup, after - clamp(before - lineup.bots.length, 0, Math.min(after, MAX_PEOPLE)));
}

/** A battle's further snakes are people's, but where there can be more snakes than people they are bots. */
export function withPlayersOf(lineup: Lineup, before: number, rules: Rules): Lineup {
  return (mostPlayers(rules) > MAX_PEOPLE ? withSamePeople : withPlayerCount)(lineup, before, rules.players);
}

export function fewestBots({ players }: Rules): number {
  return Math.max(0, players - MAX_PEOPLE);
}

/** With bots in any seats for which there are no keys. */
export function withEnoughBots(lineup: Lineup, rules: Rules): Lineup {
  return lineup.bots.length < fewestBots(rules) ? withBotCount(lineup, fewestBots(rules)) : lineup;
}

/** The seats of snakes that people steer. */
export function personSeats(lineup: Lineup, { players }: Rules): number[] {
  return [...Array(players).keys()].slice(lineup.bots.length);
}

/** Those, and the prize's if it is steered. */
export function steeredSeats(lineup: Lineup, rules: Rules): number[] {
  return [...personSeats(lineup, rules), ...(rules.prize === 'steered' ? [rules.players] : [])];
}
