import { useEffect, useState } from 'preact/hooks';
import { InputError } from '../../../base/errors.ts';
import type { GameResult } from '../../../engine/core/runner.ts';
import { ReplayCheck } from '../../../engine/replay/check.ts';
import { timeLimit } from '../../../play/match/clock.ts';
import type { PastGame } from '../../../play/storage/history.ts';

/** Short enough that the list scrolls smoothly meanwhile. */
const SLICE_MS = 10;

/** A longer game would take seconds, and is listed without its deaths. */
const MAX_STEPS = 500_000;

/** By a game's name. It outlasts the list, which is drawn afresh after each replay that is watched. */
const results = new Map<string, GameResult>();

function* playEach(games: readonly PastGame[]): Generator<void> {
  for (const { name, text, value } of games) {
    const { end, steps, snakes } = value.result;
    if (results.has(name) || steps > MAX_STEPS || (snakes.length === 1 && end !== 'crashed')) continue;
    try {
      const check = new ReplayCheck(text);
      while (!results.has(name)) {
        const replay = check.playSlice();
        if (replay) results.set(name, replay.result);
        yield;
      }
    } catch (error) {
      // Opening it says what is wrong.
      if (!(error instanceof InputError)) throw error;
    }
  }
}

/** Results with their deaths, which a replay's file leaves out. They arrive as the games are played through. */
export function usePlayedResults(games: readonly PastGame[] | undefined): ReadonlyMap<string, GameResult> {
  const [, setKnown] = useState(results.size);
  useEffect(() => {
    const work = playEach(games ?? []);
    let timer = setTimeout(function slice() {
      const hasTime = timeLimit(SLICE_MS);
      let isDone = false;
      do isDone = work.next().done === true;
      while (!isDone && hasTime());
      setKnown(results.size);
      if (!isDone) timer = setTimeout(slice);
    });
    return () => clearTimeout(timer);
  }, [games]);
  return results;
}
