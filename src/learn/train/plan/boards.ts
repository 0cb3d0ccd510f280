import { InputError, quote, within } from '../../../base/errors.ts';
import type { GameMap } from '../../../engine/maps/map.ts';
import { parseRules, RULESET_FIELD, type RuleTexts } from '../../../engine/rules/parse.ts';
import type { Rules } from '../../../engine/rules/rules.ts';

/** As many as the fewest games that are played at once, so that every board is. */
const MAX_BOARDS = 16;

/** A run's own rules, as they were written. */
export interface Base {
  readonly ruleset: string;
  readonly rules: RuleTexts;
  readonly map: GameMap | null;
}

/**
 * Reads a mix such as `10x10,20x15:wrap,21x21:density=10,arena`. Each board changes the run's own rules, or starts
 * afresh from the ruleset that it begins with.
 */
export function parseBoards(text: string, base: Base): Rules[] {
  const boards = text.split(',');
  if (boards.length > MAX_BOARDS)
    throw new InputError(`--boards names ${boards.length} boards, and the most is ${MAX_BOARDS}`);
  return boards.map((board) => within(`--boards ${quote(board.trim())}`, () => parseBoard(board, base)));
}

function parseBoard(text: string, base: Base): Rules {
  const parts = text.split(':').map((part) => part.trim());
  if (parts.includes('')) throw new InputError('a board is a size, a ruleset or rules, such as 20x15:wrap');
  const named = RULESET_FIELD.parse(parts[0]);
  const { ruleset, rules, map } = named ? { ruleset: named, rules: {}, map: null } : base;
  const changes = parts.slice(named ? 1 : 0).map((part) => {
    const [key, ...value] = part.split('=');
    return /^\d/.test(part) ? ['size', part] : [key, value.join('=') || 'on'];
  });
  return parseRules(ruleset, { ...rules, ...Object.fromEntries(changes) }, map);
}

/** Whether a network has rivals to beat, rather than a score to raise. */
export function isContest({ players }: Rules): boolean {
  return players > 1;
}
