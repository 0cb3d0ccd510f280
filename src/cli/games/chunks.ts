import { setImmediate } from 'node:timers/promises';
import { AgentDriver, isAgent } from '../../arena/agents.ts';
import { type Fixture, fixtureOf, type Schedule } from '../../arena/schedule.ts';
import { InputError } from '../../base/errors.ts';
import { createGame, type Game } from '../../engine/core/game.ts';
import type { Player } from '../../engine/core/player.ts';
import {
  type GameResult,
  isOver,
  playOut,
  resultOf,
  type SnakeResult,
  seatBot,
} from '../../engine/core/runner.ts';
import { Recorder } from '../../engine/replay/recorder.ts';
import { timeLimit } from '../../play/match/clock.ts';
import type { Setup } from '../../play/setup.ts';
import { type BotFlags, type BotSource, makeBots } from '../bots/bots.ts';
import type { Faults } from '../bots/faults.ts';
import { SLICE_MS } from '../bots/watchdog.ts';
import { type Latency, latencyOf } from './conduct.ts';

/** A series of games, as plain data that every thread is given. */
export interface Batch extends BotFlags {
  readonly setup: Setup;
  /** Null for one that is absent, and so is in no game that is asked for. */
  readonly bots: readonly (BotSource | null)[];
  readonly schedule: Schedule;
  readonly wantsReplays: boolean;
}

/** The games from `first` up to but not including `end`, counting from 0. */
export interface Chunk {
  readonly first: number;
  readonly end: number;
}

export interface BatchResult extends GameResult {
  readonly snakes: readonly BatchSnake[];
}

export interface BatchSnake extends SnakeResult {
  readonly faults?: Faults;
  /** For a bot over HTTP. */
  readonly latency?: Latency;
}

export interface Played {
  readonly first: number;
  readonly results: BatchResult[];
  /** Their files, if they are wanted. */
  readonly replays: string[];
  /** Why the game after the last result could not be finished. */
  failure?: string;
}

/** Looking at the clock costs several of a quick bot's steps. */
const MOST_STEPS_BETWEEN_LOOKS = 1024;

/** Makes this thread's bots, and the function that plays games with them. `stop` drops the game under way. */
export async function chunkPlayer(
  batch: Batch,
  stop?: AbortSignal,
): Promise<(chunk: Chunk) => Promise<Played>> {
  const present = batch.bots.filter((source) => source !== null);
  const { bots, watchdog } = await makeBots(present, batch);
  const botsByIndex = batch.bots.map((source) => bots[source ? present.indexOf(source) : -1]);
  const { setup, schedule, wantsReplays } = batch;

  const format = wantsReplays ? await import('../../engine/replay/file.ts') : undefined;
  let hasTime = timeLimit(SLICE_MS);

  async function play(fixture: Fixture, { results, replays }: Played): Promise<void> {
    const seated = fixture.bots.map((bot) => botsByIndex[bot]);
    const names = seated.map(({ name }) => name);
    const game = createGame(setup.rules, fixture.seed);
    const players = seated.map(({ bot }, seat) => seatBot(bot, game, seat));
    const agents = AgentDriver.of(players, names);
    const recorder = format && new Recorder(game);
    const afterStep = recorder && (() => recorder.record());
    const maxStride = agents || watchdog ? 1 : MOST_STEPS_BETWEEN_LOOKS;
    const playOn = (): void => playSlice(game, players, agents ? () => false : hasTime, maxStride, afterStep);

    // In slices of time, which the watchdog can tell from a hang, and between which signals are heard.
    while (!isOver(game.position)) {
      if (agents) await agents.ask(game.position);
      if (!hasTime()) {
        await setImmediate();
        if (stop?.aborted) return;
        hasTime = timeLimit(SLICE_MS);
      }
      if (watchdog) watchdog.watch(playOn);
      else playOn();
    }
    if (agents) await agents.end(game.position);
    const result = resultOf(game, names);
    results.push({
      ...result,
      snakes: result.snakes.map((snake, seat) => withConduct(snake, players[seat])),
    });
    if (recorder)
      replays.push(format.makeReplay({ ...recorder.finish(setup.ruleset, names), ...agents?.record }));
  }

  return async ({ first, end }) => {
    const played: Played = { first, results: [], replays: [] };
    for (let index = first; index < end && !played.failure && !stop?.aborted; index++) {
      const fixture = fixtureOf(schedule, index);
      try {
        await play(fixture, played);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        played.failure = `seed ${fixture.seed}: ${error.message}`;
      }
    }
    return played;
  };
}

/** Plays until the game is over or the time is up, which it looks at ever less often while there is time. */
function playSlice(
  game: Game,
  players: Player[],
  hasTime: () => boolean,
  maxStride: number,
  afterStep?: () => void,
): void {
  for (let stride = Math.min(16, maxStride); ; stride = Math.min(2 * stride, maxStride)) {
    playOut(game, players, afterStep, game.position.steps + stride);
    if (isOver(game.position) || !hasTime()) return;
  }
}

function withConduct(snake: SnakeResult, player: Player & { readonly faults?: Faults }): BatchSnake {
  const remarks = isAgent(player) && player.remarks;
  const timed = remarks ? { ...snake, latency: latencyOf(remarks.latencies) } : snake;
  return player.faults ? { ...timed, faults: player.faults } : timed;
}
