import { SWITCH_FIELD, wholeField } from '../../base/field.ts';
import { type Rule, rule } from './rule.ts';

const MODE = { group: 'Modes', isNew: true } as const;

function switched(label: string, help: string): Rule<boolean> {
  return rule(SWITCH_FIELD, false, { ...MODE, label, help });
}

/** The rules that each make another game, and blend. What each does in a step is in core/modes. */
export const MODE_RULES = {
  foods: rule(wholeField(0, 100), 1, { ...MODE, label: 'Foods', help: 'Food is topped up to this many' }),
  bricks: switched('Bricks', 'Every second meal leaves a new wall'),
  portals: switched('Portals', 'Food comes in pairs: in at one, and out of the other'),
  swapEnds: switched('Swap ends', 'Each meal makes head and tail change places'),
  poison: switched('Poison', 'Toadstools cost three sections and three points'),
  golden: switched('Golden', 'Now and then a star is worth five, if you are quick'),
  keys: switched('Keys', 'Food is locked away until you fetch its key'),
  fog: rule(wholeField(0, 100), 0, {
    ...MODE,
    label: 'Fog',
    help: 'You see only this many cells from your head; 0 for all',
  }),
  peaceful: {
    ...switched('Peaceful', 'Nothing ends the game but a full board'),
    only: 'solo',
  } as Rule<boolean>,
  sprint: rule(wholeField(0, 86_400), 0, {
    ...MODE,
    label: 'Sprint',
    help: 'Eat all that you can in this many seconds; 0 for no hurry',
  }),
};

export type ModeName = keyof typeof MODE_RULES;

export const MODE_NAMES = Object.keys(MODE_RULES) as ModeName[];

/** The modes that put something on the board, or do something after a meal. */
export const BOARD_MODES = ['bricks', 'portals', 'swapEnds', 'poison', 'golden', 'keys'] as const;
