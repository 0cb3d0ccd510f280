// What a run of a level earns. Nothing here trusts a claim: a proof is played.

import { advance, createGame } from '../../engine/core/game.ts';
import type { Position } from '../../engine/core/position.ts';
import { type GameResult, resultOf } from '../../engine/core/runner.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { type Track, trackPlayer } from '../../engine/replay/track.ts';
import type { Win } from '../storage/documents/levels.ts';
import type { Level, Marks } from './level.ts';

export const MOST_STARS = 3;

/** A proof that has not won by now never will, as far as anyone waits: it is over half an hour at normal speed. */
const MAX_PROOF_STEPS = 20_000;

export function isSprint({ setup }: Level): boolean {
  return setup.rules.sprint > 0;
}

/** Game time, which stands still in a pause. */
export function secondsOf({ setup }: Level, steps: number): number {
  return steps / setup.rules.speed;
}

/** Undefined for a game that is lost, or not over. A sprint's score stands however the game ended. */
export function winOf(level: Level, game: Position | GameResult): Win | undefined {
  const { end, steps } = game;
  const { score } = game.snakes[0];
  if (end === null || end === 'stalled' || score < level.goal) return undefined;
  if (isSprint(level)) return { score, steps };
  return end === 'won' ? { score: level.goal, steps } : undefined;
}

export function starsFor(level: Level, win: Win | undefined): number {
  const { marks } = level;
  if (!win) return 0;
  if (!marks) return MOST_STARS;
  const meets = (mark: number): boolean =>
    isSprint(level) ? win.score >= mark : secondsOf(level, win.steps) <= mark;
  return 1 + +meets(marks.two) + +meets(marks.three);
}

/** Plays turns on a level, and tells what came of them. */
export function playTurns(level: Level, track: Track): { replay: Replay; win: Win | undefined } {
  const game = createGame(level.setup.rules, level.seed);
  const { position } = game;
  const players = [trackPlayer(track)];
  while (position.end === null && position.steps < MAX_PROOF_STEPS) advance(game, players);
  return {
    replay: { ...level.setup, tracks: [track], result: resultOf(game) },
    win: winOf(level, position),
  };
}

/** The level's proof as a replay, if it has one that really wins three stars. */
export function proofOf(level: Level): Replay | undefined {
  if (!level.proof) return undefined;
  const { replay, win } = playTurns(level, level.proof);
  return starsFor(level, win) === MOST_STARS ? replay : undefined;
}

/** Marks by which a maker's own win earns three stars, with a little to spare. */
export function marksFrom(level: Level, { score, steps }: Win): Marks {
  const seconds = secondsOf(level, steps);
  return isSprint(level)
    ? { two: Math.ceil((level.goal + score) / 2), three: score }
    : { two: Math.ceil(1.5 * seconds), three: Math.ceil(1.1 * seconds) };
}
