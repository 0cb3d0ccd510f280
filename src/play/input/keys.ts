import { DIRECTION_NAMES, type DirectionName, directionNamed } from '../../engine/board/direction.ts';
import type { Move } from '../../engine/core/player.ts';

/** The keys for each direction, as a browser's `KeyboardEvent.code` names them. */
export type Keys = Readonly<Record<DirectionName, readonly string[]>>;

export interface Steer {
  readonly seat: number;
  readonly move: Move;
}

/** What each key does in a game. */
export type Keymap = ReadonlyMap<string, Steer>;

export const PAUSE_KEY = 'KeyP';
export const CONFIRM_KEYS: readonly string[] = ['Enter', 'NumpadEnter', 'Space'];

export const ARROWS: Keys = {
  up: ['ArrowUp'],
  down: ['ArrowDown'],
  left: ['ArrowLeft'],
  right: ['ArrowRight'],
};
export const WASD = letterKeys('WSAD');
export const SOLO_KEYS = mergeKeys(ARROWS, WASD, letterKeys('KJHL'));

/** Four letters for up, down, left and right. */
export function letterKeys([up, down, left, right]: string): Keys {
  return { up: [`Key${up}`], down: [`Key${down}`], left: [`Key${left}`], right: [`Key${right}`] };
}

export function mapKeys(codesFor: (direction: DirectionName) => readonly string[]): Keys {
  return { up: codesFor('up'), down: codesFor('down'), left: codesFor('left'), right: codesFor('right') };
}

export function mergeKeys(...sets: readonly Keys[]): Keys {
  return mapKeys((direction) => sets.flatMap((keys) => keys[direction]));
}

export function keymapFor(keys: Keys, seat: number): Keymap {
  return new Map(
    DIRECTION_NAMES.flatMap((name) => keys[name].map((code) => [code, { seat, move: directionNamed(name) }])),
  );
}

/** Whether a key may steer. The rest run the game, or belong to the browser. */
export function isBindable(code: string): boolean {
  const isSpecial = /^(Escape|Tab|F\d+|Meta|OS|Control|Alt|CapsLock|ContextMenu|Unidentified|$)/.test(code);
  return !isSpecial && code !== PAUSE_KEY && !CONFIRM_KEYS.includes(code);
}

/** Gives a key to one direction, and takes it from any other. */
export function bindKey(keys: Keys, direction: DirectionName, code: string): Keys {
  const without = unbindKey(keys, code);
  return { ...without, [direction]: [...without[direction], code] };
}

export function unbindKey(keys: Keys, code: string): Keys {
  return mapKeys((direction) => keys[direction].filter((other) => other !== code));
}

const KEY_LABELS: Readonly<Record<string, string>> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Slash: '/',
  Backslash: '\\',
  Comma: ',',
  Period: '.',
  Semicolon: ';',
  Quote: "'",
  Backquote: '`',
  BracketLeft: '[',
  BracketRight: ']',
  Minus: '-',
  Equal: '=',
};

export function keyLabel(code: string): string {
  return Object.hasOwn(KEY_LABELS, code)
    ? KEY_LABELS[code]
    : code.replace(/^(Key|Digit)/, '').replace(/^Numpad/, 'Num');
}

/** The key that types a character on a US keyboard. A terminal cannot tell the keypad's digits from the others. */
export function codeOfCharacter(character: string): string | undefined {
  if (/^[a-z]$/i.test(character)) return `Key${character.toUpperCase()}`;
  if (/^\d$/.test(character)) return `Numpad${character}`;
  if (character === '+') return 'Equal';
  return Object.keys(KEY_LABELS).find((code) => KEY_LABELS[code] === character);
}
