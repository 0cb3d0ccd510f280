import { availableParallelism } from 'node:os';
import type Tinypool from 'tinypool';
import { DEFAULT_TIMEOUT } from '../../../arena/answers.ts';
import { parseRequest, type Request } from '../../../arena/wire/read.ts';
import { clamp } from '../../../base/clamp.ts';
import { greedy } from '../../../bots/greedy.ts';
import type { Direction } from '../../../engine/board/direction.ts';
import type { ServedBot } from '../../../server/bot-server.ts';
import { loadSources } from '../../bots/bots.ts';
import { RequestPlayer } from '../../bots/request-player.ts';
import { withTimeout } from '../../bots/thread.ts';
import { warn } from '../../output.ts';
import { VERSION } from '../../package.ts';
import { startPool } from '../../pool.ts';
import { clock } from './clock.ts';
import type { Question, WorkerSetup } from './worker.ts';

const DEFAULT_MARGIN_MS = 150;
/** Whatever the timeout, so that one request cannot hold a thread for long. */
const MAX_THINKING_MS = 5000;
/** A game that never says `/end` is forgotten once this many have come after it. */
const MAX_GAMES = 256;

/** One snake in one game. It stays on one thread, where its player is. */
interface Seat {
  /** Never used again, as the request's ids may be. */
  readonly id: number;
  readonly thread: Tinypool;
  /** Until then it is expected to ask again, and so has a claim on its thread's time. */
  readonly activeUntil: number;
  /** How long the last answer took here. */
  spent?: number;
}

/** A first move, which loads the bot and lets its code be compiled. */
const WARM_UP = parseRequest({
  board: {
    width: 11,
    height: 11,
    food: [{ x: 5, y: 5 }],
    snakes: [1, 9].map((x) => ({ id: `${x}`, health: 100, body: Array(3).fill({ x, y: 5 }) })),
  },
  you: { id: '1' },
});

/** Thinks on other threads, so that this one can always answer in time: with greedy's move, if it must. */
export class ThreadedBot implements ServedBot {
  readonly info = {
    apiversion: '1',
    author: 'serpentry',
    color: '#3ddc84',
    head: 'default',
    tail: 'default',
    version: VERSION,
  };
  readonly #name: string;
  readonly #margin: number | undefined;
  readonly #threads: readonly Tinypool[];
  /** The least recently asked first. */
  readonly #seats = new Map<string, Seat>();

  #seatsMade = 0;

  private constructor(setup: WorkerSetup, margin: number | undefined) {
    this.#name = setup.source.name;
    this.#margin = margin;
    // More threads than cores would keep this one waiting just when an answer is due.
    this.#threads = Array.from({ length: Math.min(availableParallelism(), 8) }, () =>
      startPool('serve-worker.js', 1, { workerData: setup, useAtomics: false }).on('error', (error) =>
        warn(`${this.#name} failed: ${error?.message}`),
      ),
    );
  }

  static async start(setup: WorkerSetup, margin: number | undefined): Promise<ThreadedBot> {
    // A mistake in the bot's file is named here, once.
    await loadSources([setup.source], setup.flags);
    const bot = new ThreadedBot(setup, margin);
    // A person's own bot must not be shown a game that nobody played.
    const expires = setup.source.kind === 'module' ? 0 : Infinity;
    const question: Question = {
      key: 0,
      keys: [],
      request: WARM_UP,
      share: 100,
      thinkUntil: Infinity,
      expires,
    };
    await Promise.all(bot.#threads.map((thread) => thread.run(question)));
    return bot;
  }

  async move(request: Request, arrived: number): Promise<Direction> {
    // This also finds out whether the board is possible.
    const quickMove = new RequestPlayer(greedy).move(request);
    const began = clock() - (performance.now() - arrived);
    const key = keyOf(request);
    const timeout = Math.min(request.game.timeout || DEFAULT_TIMEOUT, MAX_THINKING_MS);
    const margin = this.#marginFor(request, timeout, this.#seats.get(key));
    const seat = this.#seat(key, began + 2 * timeout);

    const neighbours = [...this.#seats.values()].filter(({ thread }) => thread === seat.thread);
    const sharers = neighbours.filter(({ activeUntil }) => activeUntil > began).length;
    const expires = began + timeout - margin;
    // The last tenth is for the answer to get back from its thread.
    const time = 0.9 * (timeout - margin);
    const question: Question = {
      key: seat.id,
      keys: neighbours.map(({ id }) => id),
      request,
      share: time / sharers,
      thinkUntil: began + time,
      expires,
    };

    const thinking: Promise<Direction | undefined> = seat.thread
      .run(question)
      .catch((error: Error) => warn(error.message));
    const move = await withTimeout(expires + margin / 3 - clock(), thinking);
    seat.spent = clock() - began;
    if (move === undefined)
      warn(`${this.#name} had no move in time for turn ${request.turn}, so greedy's was sent`);
    return move ?? quickMove;
  }

  end(request: Request): void {
    this.#seats.delete(keyOf(request));
  }

  /** A request says how long the last answer took there and back, which shows a network that needs more room. */
  #marginFor({ board, you }: Request, timeout: number, last: Seat | undefined): number {
    const latency = Number(board.snakes.find(({ id }) => id === you.id)?.latency);
    const network = latency - (last?.spent ?? latency) || 0;
    return clamp(
      1.5 * network,
      Math.min(this.#margin ?? Math.min(DEFAULT_MARGIN_MS, timeout / 2), 0.9 * timeout),
      0.9 * timeout,
    );
  }

  /** A new game goes to the thread that has the fewest under way. */
  #seat(key: string, activeUntil: number): Seat {
    const now = clock();
    const loadOf = (thread: Tinypool): number =>
      [...this.#seats.values()].filter((seat) => seat.thread === thread && seat.activeUntil > now).length;
    const thread = this.#seats.get(key)?.thread ?? this.#threads.toSorted((a, b) => loadOf(a) - loadOf(b))[0];
    const seat = { id: this.#seats.get(key)?.id ?? ++this.#seatsMade, thread, activeUntil };
    this.#seats.delete(key);
    this.#seats.set(key, seat);
    if (this.#seats.size > MAX_GAMES) this.#seats.delete([...this.#seats.keys()][0]);
    return seat;
  }
}

function keyOf({ game, you }: Request): string {
  return JSON.stringify([game.id.slice(0, 100), you.id.slice(0, 100)]);
}
