import { useRef } from 'preact/hooks';
import { type Direction, DOWN, LEFT, RIGHT, UP } from '../../../../engine/board/direction.ts';

const SWIPE_PIXELS = 16;

export type PointerHandlers = Record<
  'onPointerDown' | 'onPointerMove' | 'onPointerUp',
  (event: PointerEvent) => void
>;

/** Swipes count as soon as they are clear, and one finger can go on turning without lifting. */
export function useSwipes(onSwipe: (direction: Direction) => void, onTap: () => void): PointerHandlers {
  const touch = useRef<{ id: number; x: number; y: number; last?: Direction } | null>(null);
  return {
    onPointerDown({ pointerId, clientX, clientY, target }) {
      const isOnControl =
        target instanceof Element &&
        target.closest('button, a, label, fieldset, select, input, dialog, .card');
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
