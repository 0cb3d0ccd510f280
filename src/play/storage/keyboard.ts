import * as v from 'valibot';
import { LAYOUT_NAMES } from '../input/layouts.ts';
import type { StoredDocument } from './storage.ts';

export const LAYOUT_CHOICES = ['auto', ...LAYOUT_NAMES] as const;

export type LayoutChoice = (typeof LAYOUT_CHOICES)[number];

/** How the terminal reads the keyboard. */
export interface KeyboardSettings {
  readonly layout: LayoutChoice;
  /** The characters for up, left, down and right in a solo game, or null for the usual keys. */
  readonly keys: string | null;
}

/** Four different characters in lower case that can be seen, and not the one that pauses. */
export function areSteeringKeys(keys: string): boolean {
  return /^[^\p{C}\p{Z}\p{M}p]{4}$/u.test(keys) && new Set(keys).size === 4 && keys === keys.toLowerCase();
}

/** Apart from the settings, from which version 0.1 drops any field that it does not know. */
export const KEYBOARD_SETTINGS: StoredDocument<KeyboardSettings> = {
  noun: 'keyboard',
  schema: v.object({
    layout: v.picklist(LAYOUT_CHOICES),
    keys: v.nullable(v.pipe(v.string(), v.check(areSteeringKeys))),
  }),
  initial: { layout: 'auto', keys: null },
};

/** What was never chosen where the backup was made does not undo a choice here. */
export function mergeKeyboards(own: KeyboardSettings, restored: KeyboardSettings): KeyboardSettings {
  return {
    layout: restored.layout === 'auto' ? own.layout : restored.layout,
    keys: restored.keys ?? own.keys,
  };
}
