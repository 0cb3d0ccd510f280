// What browser and terminal both say about a game.

import type { InputError } from '../base/errors.ts';
import { Bonuses } from '../engine/core/events.ts';
import { type Cause, type Position, type Prize, speedOf, stepsLeft } from '../engine/core/position.ts';
import type { Death } from '../engine/core/runner.ts';
import type { Replay } from '../engine/replay/replay.ts';
import { RuleError } from '../engine/rules/parse.ts';
import { RULES } from '../engine/rules/rules.ts';
import { RULESETS } from '../engine/rules/rulesets.ts';

export const SEAT_NAMES: readonly string[] =
  'Magenta Green Red Yellow Blue Orange Cyan Violet Lime Pink Teal Brown Navy Olive Coral Grey'.split(' ');

const SOLO_ENDS = {
  won: 'Board filled!',
  crashed: 'Game over',
  limit: 'Out of steps',
  stalled: 'Unfinished',
};

type Played = Pick<Replay, 'ruleset' | 'result'>;

export function headline({ ruleset, result: { end, winner, snakes } }: Played): string {
  if (RULESETS[ruleset].mode === 'solo' || snakes.length === 1 || end === 'stalled') return SOLO_ENDS[end];
  if (winner === null) return 'A draw';
  return `${SEAT_NAMES[winner]} wins${end === 'limit' ? ' on length' : ''}`;
}

/** "Game over · score 12 · 240 steps" */
export function outcome(played: Played): string {
  const { snakes, steps } = played.result;
  const score = snakes.length === 1 ? [`score ${snakes[0].score}`] : [];
  return [headline(played), ...score, count(steps, 'step')].join(' · ');
}

const CAUSE_TEXTS: Record<Cause, string> = {
  wall: 'hit a wall',
  shield: 'hit a shield',
  self: 'ran into itself',
  body: 'ran into',
  head: 'lost head to head with',
  starved: 'starved',
  hazard: 'died in a hazard',
  unknown: 'died of an unknown cause',
};

/** "ran into Green" */
export function describeDeath(
  { cause, culprit }: Pick<Death, 'cause' | 'culprit'>,
  nameOf: (seat: number) => string,
): string {
  return culprit === null ? CAUSE_TEXTS[cause] : `${CAUSE_TEXTS[cause]} ${nameOf(culprit)}`;
}

/** "classic, seed 7: Game over · score 12 · 240 steps" */
export function summary(played: Played): string {
  return `${played.ruleset}, seed ${played.result.seed}: ${outcome(played)}`;
}

/** A mistake as a sentence for a form, which knows a rule by its label rather than its flag. */
export function describeMistake(error: InputError): string {
  return `${error instanceof RuleError ? `${RULES[error.rule].label} ${error.problem}` : error.message}.`;
}

export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** Rounds won out of those needed, as dots while they are few. */
export function tally(wins: number, rounds: number): string {
  return rounds > 4 ? `${wins}/${rounds}` : '●'.repeat(wins).padEnd(rounds, '○');
}

/** Minutes and seconds until a limit ends the game at its present speed, if one will. */
export function timeLeft(position: Position): string | undefined {
  const seconds = Math.ceil(stepsLeft(position) / speedOf(position));
  if (seconds === Infinity) return undefined;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}

export const BONUS_LABELS = { doubleHead: 'Double head', turnOver: 'Turn-over', immortality: 'Immortality' };

export type BonusName = keyof typeof BONUS_LABELS;

export function bonusesOf({ bonuses }: Prize): BonusName[] {
  return (Object.keys(BONUS_LABELS) as BonusName[]).filter((name) => bonuses & Bonuses[name]);
}

export function describePrize(prize: Prize): string {
  return (
    bonusesOf(prize)
      .map((name) => BONUS_LABELS[name])
      .join(' + ') || 'Plain prize'
  );
}

/** A file's name without its ending. */
export function replayName({ ruleset, result }: Played): string {
  return `${ruleset}-${result.seed}`;
}
