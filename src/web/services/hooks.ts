import { useLayoutEffect, useRef } from 'preact/hooks';

const CONTROLS = 'button, a, summary, [type=checkbox]';

let clicked: Element | null = null;

addEventListener('pointerdown', ({ target }) => {
  clicked = target instanceof Element ? target.closest(CONTROLS) : null;
});
addEventListener('focusin', ({ target }) => {
  if (target !== clicked) clicked = null;
});

/** The latest value, for a listener that is added once but must not see stale state. */
export function useLatest<T>(value: T): { readonly current: T } {
  const latest = useRef(value);
  latest.current = value;
  return latest;
}

export function useWindowEvent<Type extends keyof WindowEventMap>(
  type: Type,
  listener: (event: WindowEventMap[Type]) => void,
): void {
  const latest = useLatest(listener);
  useLayoutEffect(() => {
    const handle = (event: WindowEventMap[Type]): void => latest.current(event);
    addEventListener(type, handle);
    return () => removeEventListener(type, handle);
  }, [type, latest]);
}

/** Calls back before each frame that the display shows. */
export function useFrames(onFrame: (now: number) => void): void {
  const latest = useLatest(onFrame);
  useLayoutEffect(() => {
    let request = requestAnimationFrame(function frame(now) {
      request = requestAnimationFrame(frame);
      latest.current(now);
    });
    return () => cancelAnimationFrame(request);
  }, [latest]);
}

/**
 * Listens for keys that are meant for the page as a whole: not shortcuts, typing, a dialog's keys, or
 * Enter on a button. A key that `handle` answers true for does not scroll or search.
 */
export function usePageKeys(handle: (event: KeyboardEvent) => boolean): void {
  useWindowEvent('keydown', (event) => {
    const target = event.target instanceof Element ? event.target : document.body;
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isTyping = target.matches('input:not([type=range], [type=checkbox]), select, textarea');
    // A control that was clicked, rather than tabbed to, has no claim on the next Enter.
    const isActivating = /Enter|Space/.test(event.code) && target !== clicked && target.matches(CONTROLS);
    if (isShortcut || isTyping || isActivating || isDialogOpen()) return;
    if (handle(event)) event.preventDefault();
  });
}

export function isDialogOpen(): boolean {
  return document.querySelector('dialog[open]') !== null;
}

/** Pauses a game when the window loses focus or the tab is hidden. */
export function usePauseWhenAway(game: { pause(): void }): void {
  useWindowEvent('blur', () => game.pause());
  useWindowEvent('visibilitychange' as keyof WindowEventMap, () => game.pause());
}
