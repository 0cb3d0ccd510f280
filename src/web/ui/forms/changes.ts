import { changedRules } from '../../../engine/rules/parse.ts';
import type { Link } from '../../../play/links/link.ts';

/** "Rules (2)", counting those that differ from the ruleset's. */
export function describeChanges({ setup: { ruleset, rules } }: Link): string {
  const changes = changedRules(ruleset, rules).length + (rules.map ? 1 : 0);
  return changes > 0 ? `Rules (${changes})` : 'Rules';
}
