import NoSleep from 'nosleep.js';
import { useEffect } from 'preact/hooks';
import { Events } from '../../../engine/core/events.ts';
import type { Snake } from '../../../engine/core/position.ts';
import { useWindowEvent } from '../../services/hooks.ts';

/** A page on the local network has no HTTPS, and so no wake lock. There the library plays a silent video. */
const wakeLock = new NoSleep();

/** Keeps the screen on. Browsers may allow that only after a touch. */
export function useWakeLock(): void {
  const enable = (): void => void (wakeLock.isEnabled || wakeLock.enable().catch(() => {}));
  useWindowEvent('pointerup', enable);
  useEffect(() => {
    enable();
    return () => wakeLock.disable();
  }, []);
}

/** Buzzes when a crash begins, and for longer on a death. An iPhone cannot. */
export function useCrashBuzz(snake: Snake | undefined): void {
  const isBlocked = Boolean(snake && snake.events & Events.blocked);
  const isDead = snake?.lives === 0;
  useEffect(() => {
    if (isDead || isBlocked) navigator.vibrate?.(isDead ? [120, 60, 240] : 60);
  }, [isBlocked, isDead]);
}
