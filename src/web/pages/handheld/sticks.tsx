import type { JSX } from 'preact';
import type { Device, Key } from '../../../handheld/index.ts';
import { useThumbs } from '../../ui/game/touch/thumbs.ts';

/** In the order of a stick's keys. */
const PLACES = ['up', 'down', 'left', 'right', 'middle'];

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
