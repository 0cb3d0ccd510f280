// Choosing the speed and the modes between solo games.
import { createRandom } from '../../base/random.ts';
import { isOn, MODE_CHOICES, withModeToggled, withSurprise } from '../../play/choices/modes.ts';
import { SPEED_NAMES, speedNameOf, withSpeed } from '../../play/choices/speeds.ts';
import { freshSeed, type Setup } from '../../play/setup.ts';
import { Menu, type Row } from './menu.ts';
import { hint, type Span } from './screen.ts';

export const MODES_KEY = 'm';
const SURPRISE_KEY = '?';

function surprise(setup: Setup): Setup {
  return withSurprise(setup, createRandom(freshSeed()));
}

/** What a character makes of a set-up, if it is one of those that choose at once. */
export function chosenBy(typed: string, setup: Setup): Setup | undefined {
  if (typed === SURPRISE_KEY) return surprise(setup);
  return /^[123]$/.test(typed) ? withSpeed(setup, SPEED_NAMES[+typed - 1]) : undefined;
}

export function choiceHints(setup: Setup): Span[] {
  const chosen = speedNameOf(setup);
  return [
    ...SPEED_NAMES.flatMap((name, index): Span[] => [
      [`${index + 1}`, { bold: true }],
      ' ',
      [name.toLowerCase(), name === chosen ? { inverse: true } : { dim: true }],
      '  ',
    ]),
    ...hint(MODES_KEY, 'modes'),
    ...hint(SURPRISE_KEY, 'surprise'),
  ];
}

/** `onDone` gets the blend, or the set-up as it was if the person backs out. */
export function modesMenu(from: Setup, onDone: (setup: Setup) => void): Menu {
  let setup = from;
  const pressable = (change: () => Setup): Pick<Row, 'adjust' | 'enter'> => {
    const press = (): undefined => {
      setup = change();
    };
    return { adjust: press, enter: press };
  };
  const rows = (): Row[] => [
    { label: 'Surprise me', help: 'Blend two or three', ...pressable(() => surprise(setup)) },
    ...MODE_CHOICES.map(
      (mode): Row => ({
        label: mode.title,
        value: [isOn(setup.rules, mode) ? ['on', { bold: true }] : ['off', { dim: true }]],
        help: mode.line,
        ...pressable(() => withModeToggled(setup, mode)),
      }),
    ),
  ];
  return new Menu('Modes', rows, { start: () => onDone(setup), leave: () => onDone(from), leaving: 'back' });
}
