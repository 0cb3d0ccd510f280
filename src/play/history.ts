import { makeReplay, parseReplay, peekReplay, type Replay } from '../engine/replay.ts';
import type { Shelf } from './shelf.ts';

export const HISTORY_LENGTH = 100;

const PREFIX = 'replay-';

export interface PastGame extends Pick<Replay, 'ruleset' | 'result'> {
  /** When it ended, in milliseconds since 1970, which also identifies it. */
  readonly time: number;
}

/** Adds a game to the latest ones, and lets the oldest go. */
export async function keepGame(shelf: Shelf, replay: Replay, time: number): Promise<void> {
  await shelf.write(PREFIX + time, makeReplay(replay));
  const keys = await shelf.keys(PREFIX);
  await Promise.all(keys.slice(0, -HISTORY_LENGTH).map((key) => shelf.remove(key)));
}

/** Newest first. */
export async function pastGames(shelf: Shelf): Promise<PastGame[]> {
  return (await shelf.readAll(PREFIX, (text, time) => ({ ...peekReplay(text), time: +time }))).reverse();
}

export function openGame(shelf: Shelf, time: number): Promise<Replay | undefined> {
  return shelf.read(PREFIX + time, parseReplay);
}
