import { KEYBOARD_SETTINGS, type KeyboardSettings } from '../../../play/storage/documents/keyboard.ts';
import type { Storage } from '../../../play/storage/storage.ts';
import type { PlayFlags } from './flags.ts';
import { DEFAULT_KEYS } from './steer-keys.ts';

/** A keyboard stays the same from game to game, so what the flags say of it is remembered. */
export async function keyboardFrom(
  { layout, steerKeys: keys }: PlayFlags,
  storage: Storage,
): Promise<KeyboardSettings> {
  if (layout || keys) {
    await storage.update(KEYBOARD_SETTINGS, (old) => ({
      layout: layout ?? old.layout,
      keys: keys === DEFAULT_KEYS ? null : (keys ?? old.keys),
    }));
  }
  return storage.load(KEYBOARD_SETTINGS);
}
