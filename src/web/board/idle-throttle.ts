/** After this long, whatever a step set off has died away. */
const SETTLE_MS = 700;

/** Enough for the food's slow pulse, at a quarter of the battery. */
const RESTING_FRAME_MS = 60;

/** Tells which frames a board that stands still can skip. */
export class IdleThrottle {
  #shown: readonly unknown[] = [];
  #changedAt = 0;
  #paintedAt = 0;

  /** `shown` is whatever must be painted at once when it changes. */
  canSkip(now: number, shown: readonly unknown[]): boolean {
    if (shown.some((part, index) => part !== this.#shown[index])) this.#changedAt = now;
    this.#shown = shown;
    if (now - this.#changedAt > SETTLE_MS && now - this.#paintedAt < RESTING_FRAME_MS) return true;
    this.#paintedAt = now;
    return false;
  }
}
