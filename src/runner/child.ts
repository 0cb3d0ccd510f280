// The program that a bot's process runs. It answers each of the requests in process.ts, in order.
import { on } from 'node:events';
import { constants } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import { deserialize } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { InputError } from '../base/errors.ts';
import { createRandom } from '../base/random.ts';
import { applyDiff, blankPosition } from '../engine/diff.ts';
import { advance, createGame, isOver, seatBot } from '../engine/game.ts';
import { type Bot, isTimed, type Player, STRAIGHT, type Turn } from '../engine/player.ts';
import { isInPlay, type Position } from '../engine/position.ts';
import type { Rules } from '../engine/rules.ts';
import { makeBot } from './bots.ts';
import { describeThrown, loadModule } from './module.ts';
import { shipped } from './package.ts';
import {
  type ChildReply,
  type ChildRequest,
  MAX_GIGABYTES,
  OUT_OF_MEMORY,
  sharedClock,
  type ThinkingTime,
} from './process.ts';
import type { Watch } from './watchdog.ts';

interface Seat {
  readonly makePlayer: () => Player;
  /** Kept up to date by diffs. */
  readonly position: Position;
  player?: Player;
}

const bots: Bot[] = [];
const seats = new Map<number, Seat>();

/** Something that a bot threw outside its turn, such as in a timer. It is a fault in the next move. */
let strayError: string | undefined;

// Kept from before a bot is loaded, since some libraries send messages of their own if they can.
const send = process.send?.bind(process);

async function answerRequests(): Promise<void> {
  const exit = process.exit.bind(process);
  process.send = undefined;
  process.on('disconnect', () => exit());
  // On Windows the process shares its parent's Ctrl-C.
  process.on('SIGINT', () => {});
  await answer({});
  for await (const [request] of on(process, 'message') as AsyncIterable<[ChildRequest]>) {
    if (request.kind === 'leave') seats.delete(request.player);
    else if (request.kind === 'game') await playAhead(request);
    else await answer(request.kind === 'load' ? await load(request) : move(request));
  }
}

/** Once this is done the reply has left, and is not lost if the bot then hangs or exits. */
async function answer(reply: ChildReply): Promise<void> {
  // A promise that this move has left rejected is reported by now.
  await setImmediate();
  const fault = strayError;
  strayError = undefined;
  await new Promise((sent) => send?.({ fault, ...reply }, sent));
}

async function playAhead({
  rules,
  seed,
  rivals,
  params,
}: Extract<ChildRequest, { kind: 'game' }>): Promise<void> {
  const game = createGame(unpackRules(rules), seed);
  const { position } = game;
  const seat = rivals.indexOf(null);
  const own: Seat = { position, makePlayer: () => seatBot((random) => bots[0](random, params), game, seat) };
  let turn: Turn = STRAIGHT;
  const players = await Promise.all(
    rivals.map(async (rival, place) =>
      rival ? seatBot(await makeBot(rival, {}), game, place) : { turn: () => turn },
    ),
  );
  while (!isOver(position) && isInPlay(position, position.snakes[seat])) {
    if (position.snakes[seat].lives > 0) {
      const reply = think(own, seat);
      turn = reply.turn ?? STRAIGHT;
      await answer(reply);
    }
    advance(game, players);
  }
  send?.({ isOver: true });
}

function unpackRules(text: string): Rules {
  return deserialize(Buffer.from(text, 'base64'));
}

async function load({ sources, int8 }: Extract<ChildRequest, { kind: 'load' }>): Promise<ChildReply> {
  try {
    const [first] = sources;
    if (first.kind !== 'module') {
      bots.push(...(await Promise.all(sources.map((source) => makeBot(source, { int8 })))));
      return {};
    }
    confine();
    const { bot, ...loaded } = await loadModule(first.path, first.params);
    bots.push(bot);
    return { loaded };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { refusal: error.message };
  }
}

function move({ player: id, start, diff, seat, time }: Extract<ChildRequest, { kind: 'move' }>): ChildReply {
  if (start) {
    const position = blankPosition(unpackRules(start.rules));
    seats.set(id, { position, makePlayer: () => bots[start.bot](createRandom(start.seed), start.params) });
  }
  const seated = seats.get(id) as Seat;
  applyDiff(seated.position, diff);
  return think(seated, seat, time);
}

function think(seated: Seat, seat: number, time?: ThinkingTime): ChildReply {
  const { position } = seated;
  const began = sharedClock();
  if (time && began > time.expires) return {};
  try {
    seated.player ??= seated.makePlayer();
    const { player } = seated;
    const until = time && Math.min(time.until, began + time.most);
    const turn =
      until && isTimed(player)
        ? player.turnInTime(position, seat, () => sharedClock() < until)
        : player.turn(position, seat);
    return { turn, ms: sharedClock() - began };
  } catch (error) {
    return { turn: STRAIGHT, fault: describeThrown(error) };
  }
}

/** Makes whatever a module does to this process show as its own doing. */
function confine(): void {
  process.on('uncaughtException', (error) => {
    strayError ??= `outside its turn: ${describeThrown(error)}`;
  });
  // The parent takes a signal for someone else's doing, so one that the bot sends itself becomes an exit.
  const { kill, exit } = process;
  process.kill = (pid, signal = 'SIGTERM') => {
    if (signal === 0 || (pid !== 0 && Math.abs(pid) !== process.pid)) return kill(pid, signal);
    return exit(128 + (constants.signals[signal as NodeJS.Signals] ?? signal));
  };
  const watch: Watch = { parent: process.ppid, mostBytes: MAX_GIGABYTES * 2 ** 30, lastWords: OUT_OF_MEMORY };
  new Worker(shipped('dist', 'lib', 'bot-watchdog.js'), { workerData: watch }).unref();
}

void answerRequests();
