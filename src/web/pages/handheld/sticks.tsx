import type { JSX } from 'preact';
import { DIRECTIONS, DX, DY } from '../../../engine/board/direction.ts';
import { FUNCTION_KEYS, GAME_KEYS } from '../../../handheld/game.ts';
import type { Device, Key } from '../../../handheld/index.ts';
import { useThumbs } from '../../ui/game/thumbs.ts';

/** In the order of a stick's keys. */
const PLACES = ['up', 'down', 'left', 'right', 'middle'];

const PUSHED = 0.6;

/** In the standard layout: A and B, a press of either stick, and the cross. */
const PAD_BUTTONS: Readonly<Record<number, Key>> = {
  0: 'OK',
  1: 'CANCEL',
  10: 'CANCEL',
  11: 'OK',
  12: 'UP',
  13: 'DOWN',
  14: 'LEFT',
  15: 'RIGHT',
};

/** A gamepad's two sticks are the device's two sticks. */
export function keysHeldOn({ axes, buttons }: Gamepad): Key[] {
  const pushed = [FUNCTION_KEYS, GAME_KEYS].flatMap((keys, stick) =>
    DIRECTIONS.filter((way) => axes[2 * stick] * DX[way] + axes[2 * stick + 1] * DY[way] > PUSHED).map(
      (way): Key => keys[way],
    ),
  );
  return [
    ...pushed,
    ...Object.entries(PAD_BUTTONS).flatMap(([index, key]) => (buttons[+index]?.pressed ? [key] : [])),
  ];
}

interface StickProps {
  readonly device: Device;
  readonly keys: readonly Key[];
  readonly names: readonly string[];
  /** The keyboard's key for each. */
  readonly caps: readonly string[];
}

export function Stick({ device, keys, names, caps }: StickProps): JSX.Element {
  const { held, handlers } = useThumbs(
    (index) => device.press(keys[index]),
    (index) => device.release(keys[index]),
  );
  return (
    <div class="stick" {...handlers}>
      {keys.map((key, index) => (
        <button
          key={key}
          type="button"
          style={{ gridArea: PLACES[index] }}
          class={held.includes(index) ? 'held' : undefined}
          data-thumb={index}
          data-tap-only={PLACES[index] === 'middle' || undefined}
          onClick={({ detail }) => {
            if (detail > 0) return;
            device.press(key);
            device.release(key);
          }}
        >
          {names[index]}
          <small>{caps[index]}</small>
        </button>
      ))}
    </div>
  );
}
