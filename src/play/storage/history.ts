import { makeReplay, parseReplay, peekReplay, type Replay } from '../../engine/replay/replay.ts';
import type { Storage } from './storage.ts';

export const HISTORY_LENGTH = 100;

const PREFIX = 'replay-';

export interface PastGame extends Pick<Replay, 'ruleset' | 'result'> {
  /** When it ended, in milliseconds since 1970, which also identifies it. */
  readonly time: number;
}

/** Adds a game to the latest ones, and lets the oldest go. */
export async function saveReplay(storage: Storage, replay: Replay, time: number): Promise<void> {
  await storage.write(PREFIX + time, makeReplay(replay));
  const keys = await storage.keys(PREFIX);
  await Promise.all(keys.slice(0, -HISTORY_LENGTH).map((key) => storage.remove(key)));
}

/** Newest first. */
export async function pastGames(storage: Storage): Promise<PastGame[]> {
  return (await storage.readAll(PREFIX, (text, time) => ({ ...peekReplay(text), time: +time }))).reverse();
}

export function openGame(storage: Storage, time: number): Promise<Replay | undefined> {
  return storage.read(PREFIX + time, parseReplay);
}
