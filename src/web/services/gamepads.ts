import { DIRECTIONS, type Direction, DX, DY } from '../../engine/board/direction.ts';

export type PadButton = Direction | 'confirm' | 'back' | 'pause';

export interface PadPress {
  /** Counts the connected gamepads from 0. */
  readonly pad: number;
  readonly button: PadButton;
}

/** In the standard layout: A, B, Start, and the cross from up to right. */
const BUTTONS = new Map<number, PadButton>([
  [0, 'confirm'],
  [1, 'back'],
  [9, 'pause'],
  ...DIRECTIONS.map((direction): [number, PadButton] => [12 + direction, direction]),
]);

/** A stick lets go at less than it took to press, so that one resting at the edge does not chatter. */
const STICK_PRESS = 0.6;
const STICK_RELEASE = 0.4;

let wasHeld: readonly Set<PadButton>[] = [];

export function connectedPads(): Gamepad[] {
  // Pages served over plain HTTP from another device have no gamepads in some browsers.
  return (navigator.getGamepads?.() ?? []).filter((pad) => pad !== null);
}

/** What has been pressed since the last call. Gamepads have no events, so call it on every frame. */
export function pollPads(): PadPress[] {
  const before = wasHeld;
  wasHeld = connectedPads().map((gamepad, pad) => heldOn(gamepad, before[pad]));
  return wasHeld.flatMap((held, pad) =>
    [...held].filter((button) => !before[pad]?.has(button)).map((button) => ({ pad, button })),
  );
}

function heldOn(
  { buttons, axes: [x = 0, y = 0] }: Gamepad,
  before: Set<PadButton> | undefined,
): Set<PadButton> {
  const held = new Set<PadButton>();
  for (const [index, button] of BUTTONS) if (buttons[index]?.pressed) held.add(button);
  for (const direction of DIRECTIONS) {
    const push = x * DX[direction] + y * DY[direction];
    const isMainAxis = push >= Math.max(Math.abs(x), Math.abs(y));
    if (before?.has(direction) ? push > STICK_RELEASE : push > STICK_PRESS && isMainAxis) held.add(direction);
  }
  return held;
}
