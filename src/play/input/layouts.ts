// A terminal tells which character was typed, never which key. A layout leads back from one to the other.
import { codeOfCharacter } from './keys.ts';

/** What the three rows of letter keys type, from Q to ], A to ' and Z to /. A space is a key that types no one character. */
const LAYOUTS = {
  qwerty: ['qwertyuiop[]', "asdfghjkl;'", 'zxcvbnm,./'],
  azerty: ['azertyuiop $', 'qsdfghjklmù', 'wxcvbn,;:!'],
  qwertz: ['qwertzuiopü+', 'asdfghjklöä', 'yxcvbnm,.-'],
  dvorak: ["',.pyfgcrl/=", 'aoeuidhtns-', ';qjkxbmwvz'],
  colemak: ['qwfpgjluy;[]', "arstdhneio'", 'zxcvbkm,./'],
  russian: ['йцукенгшщзхъ', 'фывапролджэ', 'ячсмитьбю.'],
  ukrainian: ['йцукенгшщзхї', 'фівапролджє', 'ячсмитьбю.'],
  greek: [';ςερτυθιοπ[]', "ασδφγηξκλ '", 'ζχψωβνμ,./'],
  hebrew: ["/'קראטוןםפ][", 'שדגכעיחלךף,', 'זסבהנמצתץ.'],
  arabic: ['ضصثقفغعهخحجد', 'شسيبلاتنمكط', 'ئءؤر ىةوزظ'],
} as const;

export type LayoutName = keyof typeof LAYOUTS;

const LAYOUT_NAMES = Object.keys(LAYOUTS) as LayoutName[];

const CODES = [...LAYOUTS.qwerty.join('')].map(codeOfCharacter);

/** The key that types a character in a layout, as `KeyboardEvent.code` names it. */
export function codeIn(layout: LayoutName, character: string): string | undefined {
  return character === ' '
    ? undefined
    : CODES[[...LAYOUTS[layout].join('')].indexOf(character.toLowerCase())];
}

export function characterIn(layout: LayoutName, code: string): string | undefined {
  return LAYOUTS[layout].join('')[CODES.indexOf(code)]?.trim() || undefined;
}

/** A letter that is not Latin gives its layout away. */
export function layoutOfLetter(character: string): LayoutName | undefined {
  const isTelling = /^(?!\p{Script=Latin})\p{Letter}$/u.test(character);
  return isTelling ? LAYOUT_NAMES.find((layout) => codeIn(layout, character)) : undefined;
}

export const LAYOUT_CHOICES = ['auto', ...LAYOUT_NAMES] as const;

export type LayoutChoice = (typeof LAYOUT_CHOICES)[number];

/** Four different characters in lower case that can be seen, and not the one that pauses. */
export function areSteeringKeys(keys: string): boolean {
  return /^[^\p{C}\p{Z}\p{M}p]{4}$/u.test(keys) && new Set(keys).size === 4 && keys === keys.toLowerCase();
}
