import { MODE_NAMES } from '../../../engine/rules/modes.ts';
import type { RuleName, Rules } from '../../../engine/rules/rules.ts';
import { modesIn } from '../../../play/choices/modes.ts';
import type { Piece } from '../../../views/modes.ts';
import type { Span } from '../screen.ts';
import { pieceTile } from './mode-tiles.ts';

const PIECES: Partial<Record<RuleName, readonly Piece[]>> = {
  portals: [{ kind: 'portal', pair: 0 }],
  golden: [{ kind: 'golden', left: 1 }],
  poison: [{ kind: 'poison' }],
  keys: [{ kind: 'key' }, { kind: 'chest' }],
  bricks: [{ kind: 'brick' }],
};

/** A line for each mode in play, with its signs. Where there are too few rows for that, one line of names. */
export function legendOf(rules: Rules, rows: number): Span[][] {
  const modes = modesIn(rules).filter(({ rule }) => MODE_NAMES.some((name) => name === rule));
  const names = modes.map(({ rule, title }): Span[] => [
    ...(PIECES[rule] ?? []).map(pieceTile).flatMap(({ text, style }): Span[] => [[text, style], ' ']),
    title,
  ]);
  if (modes.length <= rows)
    return names.map((name, index) => [...name, [`: ${modes[index].line}`, { dim: true }]]);
  return rows > 0 ? [names.flatMap((name) => [...name, '  '])] : [];
}
