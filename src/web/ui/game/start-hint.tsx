import type { JSX } from 'preact';
import { keyLabel } from '../../../play/input/keys.ts';
import type { Match } from '../../../play/match/match.ts';
import { lastDeathOf, loneDeath } from '../../../play/words.ts';
import { isTouchScreen } from '../../services/media.ts';
import { settings } from '../../services/storage.ts';

/** How to start a solo game, or go on after a lost life. */
export function startHint({ position }: Match): JSX.Element {
  const { up, down, left, right } = settings.value.soloKeys;
  const { relative } = position.rules;
  const lead = position.steps > 0 && `Life lost. ${loneDeath(lastDeathOf(position.snakes[0]))}. `;
  if (isTouchScreen.value)
    return (
      <>
        {lead}
        {relative ? 'Turn left or right' : 'Tap, swipe or steer'} to start
      </>
    );
  const keys = (relative ? [left, right] : [left, up, down, right]).flatMap((codes) => codes.slice(0, 1));
  return (
    <>
      {lead}Press{' '}
      {keys.map((code) => (
        <kbd key={code}>{keyLabel(code)}</kbd>
      ))}{' '}
      {relative ? 'to turn left and right' : 'to start'}
    </>
  );
}
