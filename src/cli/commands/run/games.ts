import { setImmediate } from 'node:timers/promises';
import { InputError } from '../../../base/errors.ts';
import { advance, createGame, type Game } from '../../../engine/core/game.ts';
import type { Player } from '../../../engine/core/player.ts';
import { type GameResult, isOver, resultOf, type SnakeResult, seatBot } from '../../../engine/core/runner.ts';
import { makeReplay, Recorder } from '../../../engine/replay/replay.ts';
import type { NamedBot } from '../../../play/bots.ts';
import { timeLimit } from '../../../play/match/clock.ts';
import type { Setup } from '../../../play/setup.ts';
import { type BotFlags, type BotSource, makeBots } from '../../bots/bots.ts';
import type { Faults } from '../../bots/faults.ts';
import { GuardedPlayer } from '../../bots/guard.ts';
import { SLICE_MS } from '../../bots/watchdog.ts';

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

/** Looking at the clock costs as much as a built-in bot's step. */
const STEPS_BETWEEN_LOOKS = 32;

/** The seat of the nth of `--bots` in a game. */
export function seatOf({ bots, rotates }: Batch, bot: number, game: number): number {
  return rotates ? (bot + game) % bots.length : bot;
}

/** Makes this thread's bots, and the function that plays games with them. `stop` drops the game under way. */
export async function chunkPlayer(
  batch: Batch,
  stop?: AbortSignal,
): Promise<(chunk: Chunk) => Promise<Played>> {
  const { bots, watchdog } = await makeBots(batch.bots, batch);
  const { setup, firstSeed, recordTo } = batch;

  let hasTime = timeLimit(SLICE_MS);

  async function play(index: number, seed: number, { results, replays }: Played): Promise<void> {
    const seated: NamedBot[] = [];
    for (const [place, bot] of bots.entries()) seated[seatOf(batch, place, index)] = bot;
    const names = seated.map(({ name }) => name);
    const game = createGame(setup.rules, seed);
    const players = seated.map(({ bot }, seat) => seatBot(bot, game, seat));
    const recorder = recordTo === undefined ? undefined : new Recorder(game);
    const afterStep = recorder && (() => recorder.record());

    // In slices of time, which the watchdog can tell from a hang, and between which signals are heard.
    while (!isOver(game.position)) {
      if (!hasTime()) {
        await setImmediate();
        if (stop?.aborted) return;
        hasTime = timeLimit(SLICE_MS);
      }
      if (watchdog) watchdog.watch(() => playSlice(game, players, hasTime, 1, afterStep));
      else playSlice(game, players, hasTime, STEPS_BETWEEN_LOOKS, afterStep);
    }
    results.push(withFaults(resultOf(game, names), players));
    if (recorder) replays.push(makeReplay(recorder.finish(setup.ruleset, names)));
  }

  return async ({ first, end }) => {
    const played: Played = { first, results: [], replays: [] };
    for (let index = first; index < end && !played.failure && !stop?.aborted; index++) {
      const seed = (firstSeed + index) >>> 0;
      try {
        await play(index, seed, played);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        played.failure = `seed ${seed}: ${error.message}`;
      }
    }
    return played;
  };
}

/** Plays until the game is over or the time is up, which it looks at after every `stride` steps. */
function playSlice(
  game: Game,
  players: Player[],
  hasTime: () => boolean,
  stride: number,
  afterStep?: () => void,
): void {
  do {
    for (let step = 0; step < stride; step++) {
      advance(game, players);
      afterStep?.();
      if (isOver(game.position)) return;
    }
  } while (hasTime());
}

function withFaults(result: GameResult, players: readonly Player[]): BatchResult {
  const snakes = players.map((player, seat) =>
    player instanceof GuardedPlayer && player.faults
      ? { ...result.snakes[seat], faults: player.faults }
      : result.snakes[seat],
  );
  return { ...result, snakes };
}
