// Levels that a person has made or kept.

import type { Track } from '../../engine/replay/track.ts';
import type { CollectionFormat } from '../storage/collection.ts';
import type { Win } from '../storage/documents/levels.ts';
import { type Level, parseLevel } from './level.ts';
import { marksFrom, proofOf } from './stars.ts';

export const OWN_LEVELS: CollectionFormat<Level> = { prefix: 'level-', separator: ' ', parse: parseLevel };

/** The level with a win as its proof, if that earns three stars. A level with no marks takes them from the win. */
export function provedBy(level: Level, win: Win, proof: Track): Level | undefined {
  const proved = { ...level, marks: level.marks ?? marksFrom(level, win), proof };
  return proofOf(proved) && proved;
}
