// What browser and terminal both say in going over a game.
import { type Analysis, acceptableMoves } from '../../arena/escape/escape.ts';
import { anyOf } from '../../base/errors.ts';
import { DIRECTION_NAMES, DIRECTIONS } from '../../engine/board/direction.ts';
import type { GameResult } from '../../engine/core/runner.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { count, describeDeath, snakeNames } from '../words.ts';

export function namesOf({ snakes }: GameResult): string[] {
  return snakeNames(snakes.map(({ bot }) => bot));
}

/** "ran into Green in step 40", or undefined for a snake that is alive. */
export function fateOf(result: GameResult, seat: number): string | undefined {
  const { death } = result.snakes[seat];
  const names = namesOf(result);
  return death && `${describeDeath(death, (culprit) => names[culprit])} in step ${death.step}`;
}

/** What came with a bot's answer for a step. */
export interface Answer {
  /** In milliseconds. */
  readonly latency: number | undefined;
  readonly shout: string;
}

export function answerAt({ remarks }: Replay, seat: number, step: number): Answer {
  return { latency: remarks?.[seat]?.latencies[step - 1], shout: remarks?.[seat]?.shouts[step] ?? '' };
}

/** "3 ms on average, 40 at most", or undefined for a seat that has no latencies. */
export function describeLatencies({ remarks }: Replay, seat: number): string | undefined {
  const latencies = remarks?.[seat]?.latencies;
  if (!latencies?.length) return undefined;
  const mean = latencies.reduce((sum, latency) => sum + latency) / latencies.length;
  return `${Math.round(mean)} ms on average, ${latencies.reduce((a, b) => Math.max(a, b))} at most`;
}

/** "left or up survives 10 steps" */
export function describeChoice(analysis: Analysis): string {
  const moves = acceptableMoves(analysis);
  if (moves.length === 0) return 'every move loses by force';
  return `${moves.length === 4 ? 'any move' : anyOf(moves)} survives ${count(analysis.depth, 'step')}`;
}

/** "up (played) loses within 6", or undefined if a log does not tell. */
export function describePlayed({ played, losesIn }: Analysis): string | undefined {
  if (played === null) return undefined;
  const [move, steps] = [DIRECTION_NAMES[played], losesIn[played]];
  return steps === null ? `it played ${move}` : `${move} (played) ${describeLoss(steps)}`;
}

/** A line for each move. */
export function describeMoves({ losesIn, depth, played }: Analysis): string[] {
  return DIRECTIONS.map((move) => {
    const steps = losesIn[move];
    const fate = steps === null ? `survives ${count(depth, 'step')}` : describeLoss(steps);
    return `${DIRECTION_NAMES[move].padEnd(5)}  ${fate}${move === played ? ' (played)' : ''}`;
  });
}

function describeLoss(steps: number): string {
  return steps === 1 ? 'can be fatal at once' : `loses within ${steps}`;
}
