import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { createGame } from '../engine/game.ts';
import { makeReplay, Recorder } from '../engine/replay.ts';
import { type GameResult, playOut, resultOf, seatBot } from '../engine/runner.ts';
import type { NamedBot } from '../play/bots.ts';
import type { Setup } from '../play/setup.ts';
import { replayName } from '../play/words.ts';
import { makeFolder, writeOutput } from './files.ts';
import { startProgress } from './progress.ts';

export interface Batch {
  readonly setup: Setup;
  readonly bots: readonly NamedBot[];
  readonly firstSeed: number;
  readonly games: number;
  /** The folder for replays, if they are wanted. */
  readonly recordTo?: string;
}

/** Plays games on consecutive seeds, with progress on standard error. */
export async function playBatch(batch: Batch): Promise<GameResult[]> {
  if (batch.recordTo !== undefined) makeFolder(batch.recordTo);
  const progress = startProgress('Playing');
  const results: GameResult[] = [];
  try {
    for (let index = 0; index < batch.games; index++) {
      results.push(playGame(batch, (batch.firstSeed + index) >>> 0));
      progress.report(results.length / batch.games);
      // Writing files takes over Ctrl-C, which is then heard only between tasks.
      if (batch.recordTo !== undefined) await setImmediate();
    }
  } finally {
    progress.stop();
  }
  return results;
}

function playGame({ setup, bots, recordTo }: Batch, seed: number): GameResult {
  const game = createGame(setup.rules, seed);
  const players = bots.map(({ bot }, seat) => seatBot(bot, game, seat));
  const names = bots.map(({ name }) => name);
  if (recordTo === undefined) {
    playOut(game, players);
    return resultOf(game, names);
  }
  const recorder = new Recorder(game);
  playOut(game, players, () => recorder.record());
  const replay = recorder.finish(setup.ruleset, names);
  writeOutput(join(recordTo, `${replayName(replay)}.json`), makeReplay(replay));
  return replay.result;
}
