import type { Key } from './game.ts';

/** The keyboard, by `KeyboardEvent.code`: the arrows are the right stick, and WASD the left. */
export const KEYBOARD: ReadonlyMap<string, Key> = new Map(
  Object.entries({
    ArrowUp: 'UP',
    ArrowDown: 'DOWN',
    ArrowLeft: 'LEFT',
    ArrowRight: 'RIGHT',
    Enter: 'OK',
    Space: 'OK',
    KeyW: 'MENU',
    KeyS: 'PANIC',
    KeyA: 'PREVIOUS',
    KeyD: 'NEXT',
    Escape: 'CANCEL',
  } as const),
);
