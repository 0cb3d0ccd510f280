import type { Field } from '../../base/field.ts';

export type Mode = 'solo' | 'battle';

export const RULE_GROUPS = [
  'Modes',
  'Board',
  'Snake',
  'Pace',
  'Prize',
  'Survival',
  'Steering',
  'Bots',
] as const;

export interface Rule<T> {
  readonly field: Field<T>;
  /** The value under a ruleset that does not mention this rule. */
  readonly initial: T;
  readonly group: (typeof RULE_GROUPS)[number];
  readonly label: string;
  readonly help: string;
  /** Set when the rule means nothing in the other mode. */
  readonly only?: Mode;
  /** Set for a rule that the first release lacks. Files that leave it at its initial value stay readable there. */
  readonly isNew?: true;
}

export function rule<T>(field: Field<T>, initial: T, about: Omit<Rule<T>, 'field' | 'initial'>): Rule<T> {
  return { field, initial, ...about };
}
