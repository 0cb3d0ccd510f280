import { Events } from '../../engine/core/events.ts';
import type { Position, Snake } from '../../engine/core/position.ts';

/** A portal's way out was known beforehand, and the way that a tail will face was not. */
const BEAT_MS = { swap: 550, portal: 300 };

/** Whether a mode has just put a snake's head somewhere else. */
export function hasLeapt({ rules }: Position, { events, lives }: Snake): boolean {
  return (
    lives > 0 && (events & (rules.swapEnds ? Events.turnedOver | Events.teleported : Events.teleported)) !== 0
  );
}

/** How long play stands still after a step, so that people can find their heads. `bots` has null for a person. */
export function beatAfter(position: Position, bots: readonly (string | null)[]): number {
  if (!position.hasModes) return 0;
  if (!position.snakes.some((snake) => bots[snake.seat] === null && hasLeapt(position, snake))) return 0;
  return position.rules.swapEnds ? BEAT_MS.swap : BEAT_MS.portal;
}
