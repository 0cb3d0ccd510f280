import { InputError } from '../../../base/errors.ts';
import { advance, createGame, type Game } from '../../../engine/core/game.ts';
import type { Player } from '../../../engine/core/player.ts';
import {
  type GameResult,
  isOver,
  playOut,
  resultOf,
  type SnakeResult,
  seatBot,
} from '../../../engine/core/runner.ts';
import { makeReplay, Recorder } from '../../../engine/replay/replay.ts';
import type { NamedBot } from '../../../play/bots.ts';
import { timeLimit } from '../../../play/match/clock.ts';
import type { Setup } from '../../../play/setup.ts';
import { type BotFlags, type BotSource, makeBots } from '../../bots/bots.ts';
import type { Faults } from '../../bots/faults.ts';
import { GuardedPlayer } from '../../bots/guard.ts';
import { SLICE_MS, type Watchdog } from '../../bots/watchdog.ts';

/** Games on consecutive seeds, as plain data that every thread is given. */
export interface Batch extends BotFlags {
  readonly setup: Setup;
  readonly bots: readonly BotSource[];
  readonly firstSeed: number;
  readonly games: number;
  /** Whether each bot moves on a seat with each game. */
  readonly rotates: boolean;
  /** The folder for replays, if they are wanted. */
  readonly recordTo?: string;
}

/** The games from `first` up to but not including `end`, counting from 0. */
export interface Chunk {
  readonly first: number;
  readonly end: number;
}

export interface BatchResult extends GameResult {
  readonly snakes: readonly (SnakeResult & { readonly faults?: Faults })[];
}

export interface Played {
  readonly first: number;
  readonly results: BatchResult[];
  /** Their files, if they are wanted. */
  readonly replays: string[];
  /** Why the game after the last result could not be finished. */
  failure?: string;
}

/** The seat of the nth of `--bots` in a game. */
export function seatOf({ bots, rotates }: Batch, bot: number, game: number): number {
  return rotates ? (bot + game) % bots.length : bot;
}

/** Makes this thread's bots, and the function that plays games with them. */
export async function chunkPlayer(batch: Batch): Promise<(chunk: Chunk) => Played> {
  const { bots, watchdog } = await makeBots(batch.bots, batch);
  const { setup, firstSeed, recordTo } = batch;

  function play(index: number, seed: number, { results, replays }: Played): void {
    const seated: NamedBot[] = [];
    for (const [place, bot] of bots.entries()) seated[seatOf(batch, place, index)] = bot;
    const names = seated.map(({ name }) => name);
    const game = createGame(setup.rules, seed);
    const players = seated.map(({ bot }, seat) => seatBot(bot, game, seat));
    const recorder = recordTo === undefined ? undefined : new Recorder(game);
    const afterStep = recorder && (() => recorder.record());

    if (watchdog) playWatched(watchdog, game, players, afterStep);
    else playOut(game, players, afterStep);
    results.push(withFaults(resultOf(game, names), players));
    if (recorder) replays.push(makeReplay(recorder.finish(setup.ruleset, names)));
  }

  return ({ first, end }) => {
    const played: Played = { first, results: [], replays: [] };
    for (let index = first; index < end && !played.failure; index++) {
      const seed = (firstSeed + index) >>> 0;
      try {
        play(index, seed, played);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        played.failure = `seed ${seed}: ${error.message}`;
      }
    }
    return played;
  };
}

/** As `playOut`, in slices of time that the watchdog can tell from a hang. */
function playWatched(watchdog: Watchdog, game: Game, players: Player[], afterStep?: () => void): void {
  while (!isOver(game.position)) {
    watchdog.watch(() => {
      const hasTime = timeLimit(SLICE_MS);
      while (!isOver(game.position) && hasTime()) {
        advance(game, players);
        afterStep?.();
      }
    });
  }
}

function withFaults(result: GameResult, players: readonly Player[]): BatchResult {
  const snakes = players.map((player, seat) =>
    player instanceof GuardedPlayer && player.faults
      ? { ...result.snakes[seat], faults: player.faults }
      : result.snakes[seat],
  );
  return { ...result, snakes };
}
