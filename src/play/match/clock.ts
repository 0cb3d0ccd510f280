/** A longer gap between two frames is a stall, and the time that it took is not made up. */
const STALL_MS = 100;

/** What a frame may spend on steps: half of one at 60 Hz. Slow bots then slow the game, and not the screen. */
const STEPS_MS = 8;

/** The time in milliseconds, as it is at this very moment rather than at the frame's start. */
export type ReadClock = () => number;

export const realClock: ReadClock = () => performance.now();

/** Answers true until some time from now has been spent. */
export function timeLimit(milliseconds: number, readClock = realClock): () => boolean {
  const deadline = readClock() + milliseconds;
  return () => readClock() < deadline;
}

/** Turns frames, at whatever rate they come, into steps at a set speed. */
export class Clock {
  /** How much of the time from the last step to the next has passed, from 0 to 1. It starts with one due. */
  progress = 1;
  lastFrame: number | undefined;

  /** Milliseconds of play since the last frame. Call it on every frame, paused or not. */
  frame(now: number): number {
    const elapsed = now - (this.lastFrame ?? now);
    this.lastFrame = now;
    return elapsed > STALL_MS ? 1000 / 60 : Math.max(0, elapsed);
  }

  /**
   * Calls `step` for each step that falls due, until it answers false or the frame's share of time is spent. Those
   * still due then are dropped.
   */
  run(elapsedMs: number, stepsPerSecond: number, step: () => boolean, readClock = realClock): void {
    const hasTime = timeLimit(STEPS_MS, readClock);
    if (stepsPerSecond === Infinity) {
      while (step() && hasTime());
      this.progress = 1;
      return;
    }
    this.progress += (elapsedMs * stepsPerSecond) / 1000;
    while (this.progress >= 1) {
      this.progress--;
      if (!step() || !hasTime()) this.progress %= 1;
    }
  }

  /** Lets the last step's motion finish, without another falling due. */
  settle(elapsedMs: number, stepsPerSecond: number): void {
    this.progress = Math.min(1, this.progress + (elapsedMs * stepsPerSecond) / 1000);
  }
}
