import type { Replay } from '../../engine/replay/replay.ts';

/** What runs of one game are compared by. */
export interface Standing {
  readonly score: number;
  readonly steps: number;
  /** Whether it reached the goal, or filled the board. */
  readonly isWon: boolean;
}

export function standingOf({ result }: Pick<Replay, 'result'>): Standing {
  return { score: result.snakes[0].score, steps: result.steps, isWon: result.end === 'won' };
}

/** Above 0 if the first is better, and 0 for a tie. Of two that won the quicker is better, and of two others the higher. */
export function compareRuns(one: Standing, other: Standing): number {
  if (one.isWon !== other.isWon) return one.isWon ? 1 : -1;
  return one.isWon ? other.steps - one.steps : one.score - other.score;
}
