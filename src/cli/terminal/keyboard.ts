import type { Key } from 'node:readline';
import { codeOfCharacter } from '../../play/input/keys.ts';
import { codeIn, layoutOfLetter } from '../../play/input/layouts.ts';

const NAMED_KEYS: Readonly<Record<string, string>> = {
  up: 'ArrowUp',
  down: 'ArrowDown',
  left: 'ArrowLeft',
  right: 'ArrowRight',
  return: 'Enter',
  enter: 'Enter',
  space: 'Space',
  escape: 'Escape',
  backspace: 'Backspace',
  delete: 'Delete',
  tab: 'Tab',
  home: 'Home',
  end: 'End',
  pageup: 'PageUp',
  pagedown: 'PageDown',
  // The keypad's 5 with Num Lock off.
  clear: 'Numpad5',
};

/** A terminal's key under the name that a browser gives it, so that both share their bindings. */
export function codeOf({ name = '', sequence = '' }: Key): string {
  const layout = layoutOfLetter(sequence);
  return (
    NAMED_KEYS[name] ?? (layout ? codeIn(layout, sequence) : codeOfCharacter(sequence)) ?? 'Unidentified'
  );
}
