import { useRef, useState } from 'preact/hooks';

interface Thumbs {
  /** The buttons that a thumb is on. */
  readonly held: readonly (number | undefined)[];
  /** For the element that holds the buttons. */
  readonly handlers: Record<
    `onPointer${'Down' | 'Move' | 'Up' | 'Cancel' | 'Leave'}`,
    (event: PointerEvent) => void
  >;
}

/**
 * Buttons that count when a thumb lands on one, or slides onto it from another. Each has its number as `data-thumb`.
 * One with `data-tap-only` is passed over by a thumb that slides.
 */
export function useThumbs(onPress: (button: number) => void, onRelease?: (button: number) => void): Thumbs {
  const thumbs = useRef(new Map<number, number | undefined>()).current;
  const [held, setHeld] = useState<Thumbs['held']>([]);

  function moveTo(thumb: number, button: number | undefined): void {
    const before = thumbs.get(thumb);
    if (before === button) return;
    thumbs.set(thumb, button);
    setHeld([...thumbs.values()]);
    if (before !== undefined) onRelease?.(before);
    if (button !== undefined) onPress(button);
  }

  function follow({ type, pointerId, clientX, clientY, currentTarget }: PointerEvent): void {
    if (type === 'pointerdown') thumbs.set(pointerId, undefined);
    const button = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>('[data-thumb]');
    if (!thumbs.has(pointerId) || !button || button.parentElement !== currentTarget) return;
    if (type === 'pointerdown' || !('tapOnly' in button.dataset))
      moveTo(pointerId, Number(button.dataset.thumb));
  }

  function lift({ pointerId }: PointerEvent): void {
    moveTo(pointerId, undefined);
    thumbs.delete(pointerId);
  }

  return {
    held,
    handlers: {
      onPointerDown: follow,
      onPointerMove: follow,
      onPointerUp: lift,
      onPointerCancel: lift,
      onPointerLeave: lift,
    },
  };
}
