import crc32 from 'crc-32';
import { makeTrack, type Track } from '../../engine/replay/track.ts';
import { makeLink } from '../links/link.ts';
import { type BestRun, mergeWins, type Progress, type Win } from '../storage/documents/levels.ts';
import type { Level } from './level.ts';
import { starsFor } from './stars.ts';

/** Names the game, so that a win outlasts a new title or number, and never counts for other walls or rules. */
export function keyOf({ setup, seed, goal }: Level): string {
  return `${goal}-${(crc32.str(makeLink({ setup, seed })) >>> 0).toString(16)}`;
}

export function withWin(progress: Progress, level: Level, win: Win, track: Track): Progress {
  return mergeWins(progress, { best: { [keyOf(level)]: { ...win, turns: makeTrack(track) } } });
}

export function bestOf({ best }: Progress, level: Level): BestRun | undefined {
  return best[keyOf(level)];
}

export function starsOf(progress: Progress, level: Level): number {
  return starsFor(level, bestOf(progress, level));
}

/** The index of the first level that is not won, or else of the first with the fewest stars. */
export function nextToPlay(progress: Progress, levels: readonly Level[]): number {
  const stars = levels.map((level) => starsOf(progress, level));
  return stars.indexOf(Math.min(...stars));
}
