// What the Settings form asks for.

import { signal } from '@preact/signals';
import { choiceField, type Field, outOfRange, SEED_FIELD } from '../../../../base/field.ts';
import { ruleKey } from '../../../../engine/rules/rules.ts';
import { RULESETS } from '../../../../engine/rules/rulesets.ts';
import type { SensesName } from '../../../../learn/senses/senses.ts';
import { DEFAULT_HIDDEN, HIDDEN_FIELD } from '../../../../learn/train/plan/hidden.ts';
import { OPPONENT_NAMES, parsePlan } from '../../../../learn/train/plan/plan.ts';
import {
  defaultOf,
  defaultSeconds,
  fieldOf,
  type Method,
  SECONDS_FIELD,
  settingsFor,
  TRAINING_SETTINGS,
} from '../../../../learn/train/plan/settings.ts';
import { GAME_NAMES, GAMES, type GameName, MIX } from './games.ts';
import { shownGame, startRun } from './lab.ts';

export interface Line {
  readonly key: string;
  readonly label: string;
  readonly help: string;
  readonly field: Field<unknown>;
  readonly initial: string | number;
}

export const method = signal<Method>('dqn');
export const senses = signal<SensesName>('basic');
/** Only what has been typed; the rest follows the method and the senses. */
export const typed = signal<Readonly<Record<string, string>>>({});

export function textOf({ key, field, initial }: Line): string {
  const text = typed.value[key] ?? String(initial);
  // A choice may have been made under other senses, which offered more.
  return field.control.kind === 'choice' && field.parse(text) === undefined ? String(initial) : text;
}

export function problemOf(line: Line): string | undefined {
  const text = textOf(line);
  return line.field.parse(text) === undefined ? `${line.label} ${outOfRange(line.field, text)}.` : undefined;
}

function line(
  key: string,
  label: string,
  help: string,
  field: Field<unknown>,
  initial: string | number,
): Line {
  return { key, label, help, field, initial };
}

function gameLines(): Line[] {
  const names = GAME_NAMES.filter((name) => name !== 'arena' || senses.value === 'sight');
  const game = line(
    'game',
    'Game',
    'A small board is learned soonest. The mix is all the solo ones.',
    choiceField([...names, 'mix']),
    '10x10',
  );
  const against = line(
    'against',
    'Against',
    'A bot, or its own earlier selves',
    choiceField(OPPONENT_NAMES),
    'slime',
  );
  const chosen = GAMES[textOf(game) as GameName];
  return chosen && RULESETS[chosen.ruleset].mode === 'battle' ? [game, against] : [game];
}

/** The lines that the form opens on, and those that are a press deeper. */
export function currentLines(): { first: Line[]; more: Line[] } {
  const [how, what] = [method.value, senses.value];
  const seconds = line('seconds', 'Seconds', 'How long to train', SECONDS_FIELD, defaultSeconds(how, what));
  const seed = line('seed', 'Seed', 'Another seed gives another run', SEED_FIELD, 1);
  const hidden =
    how === 'evolve'
      ? []
      : [
          line(
            'hidden',
            'Hidden layers',
            'The units of each, with commas between',
            HIDDEN_FIELD,
            `${DEFAULT_HIDDEN[how][what]}`,
          ),
        ];
  const settings = settingsFor(how).map((name) => {
    const { label, help } = TRAINING_SETTINGS[name];
    return line(ruleKey(name), label, help, fieldOf(name, what), defaultOf(name, how, what));
  });
  return { first: [...(how === 'ppo' ? gameLines() : []), seconds], more: [seed, ...hidden, ...settings] };
}

function currentTexts(): Partial<Record<string, string>> {
  const { first, more } = currentLines();
  return Object.fromEntries([...first, ...more].map((one) => [one.key, textOf(one)]));
}

interface NextRun {
  readonly summary: string;
  readonly seconds: number;
  /** Why it cannot start. */
  readonly problem: string | undefined;
}

export function nextRun(): NextRun {
  const { first, more } = currentLines();
  const { game, seconds } = currentTexts();
  return {
    summary: [method.value, `${senses.value} senses`, game ?? [], `${seconds} s`].flat().join(', '),
    seconds: Number(seconds),
    problem: [...first, ...more].map(problemOf).find(Boolean),
  };
}

export function train(): void {
  const { game = '32x24', against, seconds, seed, hidden, ...settings } = currentTexts();
  const name = game === 'mix' ? '32x24' : (game as GameName);
  const plan = parsePlan({
    method: method.value,
    senses: senses.value,
    seed: Number(seed),
    ...GAMES[name],
    map: null,
    boards: game === 'mix' ? MIX : undefined,
    against,
    hidden,
    settings: settings as Record<string, string>,
  });
  shownGame.value = name;
  startRun(plan, Number(seconds));
}
