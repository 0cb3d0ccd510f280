import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import {
  DIRECTION_NAMES,
  DIRECTIONS,
  type Direction,
  DOWN,
  LEFT,
  RIGHT,
  UP,
} from '../../../engine/board/direction.ts';
import type { IconName } from '../../../views/icons.ts';
import { Icon, onPress } from '../button.tsx';

const SWIPE_PIXELS = 16;

type PointerHandlers = Record<
  'onPointerDown' | 'onPointerMove' | 'onPointerUp',
  (event: PointerEvent) => void
>;

/** Swipes count as soon as they are clear, and one finger can go on turning without lifting. */
export function useSwipes(onSwipe: (direction: Direction) => void, onTap: () => void): PointerHandlers {
  const touch = useRef<{ id: number; x: number; y: number; last?: Direction } | null>(null);
  return {
    onPointerDown({ pointerId, clientX, clientY, target }) {
      const isOnControl = target instanceof Element && target.closest('button, a, label, fieldset');
      touch.current = isOnControl ? null : { id: pointerId, x: clientX, y: clientY };
    },
    onPointerMove({ pointerId, clientX, clientY, buttons }) {
      const from = touch.current;
      if (from?.id !== pointerId || buttons === 0) return;
      const [across, down] = [clientX - from.x, clientY - from.y];
      if (Math.hypot(across, down) < SWIPE_PIXELS) return;
      const horizontal = across < 0 ? LEFT : RIGHT;
      const vertical = down < 0 ? UP : DOWN;
      const direction = Math.abs(across) > Math.abs(down) ? horizontal : vertical;
      if (direction !== from.last) onSwipe(direction);
      touch.current = { id: pointerId, x: clientX, y: clientY, last: direction };
    },
    onPointerUp({ pointerId }) {
      if (touch.current?.id === pointerId && touch.current.last === undefined) onTap();
      touch.current = null;
    },
  };
}

interface PadProps {
  readonly relative: boolean;
  /** Relative steering needs its down key only to swap a double head. */
  readonly canSwap: boolean;
  readonly onSteer: (direction: Direction) => void;
}

/** Buttons to steer with on a touch screen. */
export function Pad({ relative, canSwap, onSteer }: PadProps): JSX.Element {
  const turns: [Direction, IconName, string][] = [
    [LEFT, 'turnLeft', 'Turn left'],
    [RIGHT, 'turnRight', 'Turn right'],
    [DOWN, 'doubleHead', 'Swap heads'],
  ];
  const buttons = relative
    ? turns.slice(0, canSwap ? 3 : 2)
    : DIRECTIONS.map((way): (typeof turns)[number] => [
        way,
        DIRECTION_NAMES[way],
        `Go ${DIRECTION_NAMES[way]}`,
      ]);
  return (
    <div class={relative ? 'pad relative' : 'pad'}>
      {buttons.map(([direction, icon, label]) => (
        <button
          key={label}
          type="button"
          style={{ gridArea: DIRECTION_NAMES[direction] }}
          aria-label={label}
          {...onPress(() => onSteer(direction))}
        >
          <Icon name={icon} />
        </button>
      ))}
    </div>
  );
}
