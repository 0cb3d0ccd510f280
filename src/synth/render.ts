import { parseField } from '../base/field.ts';
import { createRandom } from '../base/random.ts';
import { seatBot } from '../engine/game.ts';
import { type Bot, type Player, STRAIGHT, type Turn } from '../engine/player.ts';
import type { Position } from '../engine/position.ts';
import { RATE_FIELD, SynthGame, TICK_FIELD } from './game.ts';
import type { Performance } from './midi-file.ts';
import { BLOCK, Rack, type Wiring } from './rack.ts';
import { CHANNELS, SIGNALS, Signals } from './signals.ts';
import { type Played, SETTLE_MS, Transcriber } from './transcriber.ts';

/** A performance under AUTO, which is the same every time. */
export interface Take {
  readonly seed: number;
  readonly seconds: number;
  readonly tick: number;
  readonly rate: number;
  readonly bot: Bot;
  /** Otherwise it starts one step before its first beat. */
  readonly startsOnBeat?: boolean;
}

/** Blocks of channels. Each is overwritten by the next, so memory does not grow with length. */
export type Blocks = Iterable<readonly Float32Array[]>;

export function autoGame({ seed, bot }: Pick<Take, 'seed' | 'bot'>): SynthGame {
  return Object.assign(new SynthGame(seed, (game) => seatBot(bot, game, 0)), { auto: true });
}

export function framesIn({ seconds, rate }: Take): number {
  return Math.round(seconds * rate);
}

/** Steps before the first beat. */
const pickupOf = ({ startsOnBeat }: Take): number => (startsOnBeat ? 0 : 1);

/** The steps that fall within a take. */
export function stepsIn(take: Take): number {
  const begun = Math.ceil(((framesIn(take) - 0.5) * 1000) / (take.tick * take.rate));
  return Math.max(0, begun - pickupOf(take));
}

/** Waits for a player that cannot answer at once. */
interface Driver {
  ask(position: Position): Promise<void>;
  end(position: Position): Promise<void>;
}

/**
 * A .js bot answers from another process, which a render cannot wait for, and may not play the same way twice.
 * So it plays once, and every file repeats its turns. A bot for which there is no driver is left as it is.
 */
export async function withRecordedTurns(
  take: Take,
  driverOf: (player: Player) => Driver | undefined,
): Promise<Take> {
  if (!driverOf(take.bot(createRandom(0)))) return take;
  /** By the state of each game's random stream. */
  const turns = new Map<number, Turn[]>();
  let driver: Driver | undefined;
  const recording: Bot = (random) => {
    const played: Turn[] = [];
    turns.set(random.state, played);
    const player = take.bot(random);
    void driver?.end(synth.game.position);
    driver = driverOf(player);
    return { turn: (position, seat) => (played[position.steps] ??= player.turn(position, seat)) };
  };
  const synth = autoGame({ ...take, bot: recording });
  // A render looks a little past its end.
  for (let steps = stepsIn({ ...take, seconds: take.seconds + 0.5 }); steps > 0; steps--) {
    await driver?.ask(synth.game.position);
    synth.step();
  }
  return { ...take, bot: ({ state }) => ({ turn: ({ steps }) => turns.get(state)?.[steps] ?? STRAIGHT }) };
}

function* blocksOf(
  take: Take,
  sources: readonly Float32Array[],
  finish: () => readonly Float32Array[],
  game = autoGame(take),
): Blocks {
  const signals = new Signals(game, parseField(RATE_FIELD, 'The rate', `${take.rate}`));
  signals.tick = parseField(TICK_FIELD, 'The tick', `${take.tick}`);
  if (take.startsOnBeat) signals.stepIn(0);
  const { length } = sources[0];
  for (let left = framesIn(take); left > 0; left -= length) {
    signals.render(sources, 0, length);
    const channels = finish();
    yield left < length ? channels.map((channel) => channel.subarray(0, left)) : channels;
  }
}

/** The six signals. */
export function signalBlocks(take: Take): Blocks {
  const sources = CHANNELS.map(() => new Float32Array(32 * BLOCK));
  const signals = sources.slice(0, SIGNALS.length);
  return blocksOf(take, sources, () => signals);
}

/** What the speakers get from a patch. */
export function mixBlocks(take: Take, wiring: Wiring): Blocks {
  const rack = new Rack(take.rate);
  rack.rewire(wiring);
  return blocksOf(take, rack.sources, () => {
    rack.render();
    return rack.speakers;
  });
}

/** The steps and notes of a patch's mix. `onProgress` hears the share that is done. */
export function transcribe(take: Take, wiring: Wiring, onProgress?: (share: number) => void): Performance {
  const { rate, tick, seconds } = take;
  const [rack, game, frames] = [new Rack(rate), autoGame(take), framesIn(take)];
  const played: Played[] = take.startsOnBeat ? [] : [{ frame: 0, length: game.length, tick }];
  const transcriber = new Transcriber(rack, game.length, (each) => {
    played.push(each);
    if ('tick' in each) onProgress?.(Math.min(1, each.frame / frames));
  });
  rack.rewire(wiring);
  // A little longer, for the last notes to settle.
  const longer = { ...take, seconds: seconds + SETTLE_MS / 1000 };
  for (const _ of blocksOf(longer, rack.sources, () => [], game)) {
    rack.render();
    transcriber.add(game.length, tick);
  }
  return { played, rate, frames, pickup: pickupOf(take) };
}
