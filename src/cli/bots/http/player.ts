import type { Agent, Customizations, Seating } from '../../../arena/agents.ts';
import { type BotInfo, parseAnswer, parseBotInfo } from '../../../arena/answers.ts';
import { makeRequest } from '../../../arena/wire/write.ts';
import { InputError } from '../../../base/errors.ts';
import { type Direction, UP } from '../../../engine/board/direction.ts';
import type { Turn } from '../../../engine/core/player.ts';
import type { Position } from '../../../engine/core/position.ts';
import type { RequestFields } from '../../../engine/replay/replay.ts';
import { type Faults, withFault } from '../faults.ts';
import { Endpoint } from './endpoint.ts';

/** A hosted bot may have to wake up before its first answer. */
const GREETING_MS = 5000;

type SentRequest = { readonly game: RequestFields['game']; readonly board: Pick<RequestFields, 'snakes'> };

export interface HttpBot {
  readonly endpoint: Endpoint;
  readonly info: BotInfo;
  /** In milliseconds. */
  readonly timeout: number;
  /** Hears of a player's first fault. */
  readonly onFault: (faults: Faults) => void;
}

/** Asks a server for `GET /`. Throws an `InputError` that says what it did. */
export async function greet(address: string, timeout: number): Promise<BotInfo> {
  return parseBotInfo(await new Endpoint(address).get(Math.max(timeout, GREETING_MS)));
}

/** Plays one game for a Battlesnake server. A late or bad answer repeats the last good move, as in the official runner. */
export class HttpPlayer implements Agent {
  readonly remarks: { colour: string; latencies: number[]; shouts: Record<string, string> };
  readonly customizations: Customizations;
  requests: RequestFields | undefined;
  faults: Faults | undefined;
  readonly #bot: HttpBot;
  #move: Direction = UP;

  constructor(bot: HttpBot) {
    this.#bot = bot;
    const { color, head, tail } = bot.info;
    this.customizations = { color, head, tail };
    this.remarks = { colour: color, latencies: [], shouts: {} };
  }

  turn(): Turn {
    return this.#move;
  }

  async ask(position: Position, seat: number, seating: Seating): Promise<void> {
    const { endpoint, timeout, onFault } = this.#bot;
    const step = position.steps + 1;
    const request = this.#requestFor(position, seat, seating);
    const asked = performance.now();
    try {
      const { move, shout } = parseAnswer(await endpoint.post('move', request, timeout));
      this.#move = move;
      if (shout) this.remarks.shouts[step] = shout;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.faults = withFault(this.faults, step, error.message);
      if (this.faults.count === 1) onFault(this.faults);
    }
    this.remarks.latencies.push(Math.min(timeout, Math.round(performance.now() - asked)));
  }

  start(position: Position, seat: number, seating: Seating): Promise<void> {
    return notify(this.#bot, 'start', this.#requestFor(position, seat, seating));
  }

  end(position: Position, seat: number, seating: Seating): Promise<void> {
    return notify(this.#bot, 'end', this.#requestFor(position, seat, seating));
  }

  #requestFor(position: Position, you: number, { gameId, names, lastAnswers }: Seating): string {
    const snakes = names.map((name, seat) => ({ name, ...lastAnswers[seat] }));
    const request = makeRequest(position, you, { gameId, timeout: this.#bot.timeout, snakes }) as SentRequest;
    this.requests ??= {
      game: request.game,
      snakes: request.board.snakes.map(({ id, name, customizations }) => ({ id, name, customizations })),
    };
    return JSON.stringify(request);
  }
}

/** The API ignores the answers to these, and many bots have no such routes. */
export async function notify(
  { endpoint, timeout }: Pick<HttpBot, 'endpoint' | 'timeout'>,
  route: 'start' | 'end',
  request: string,
): Promise<void> {
  await endpoint.post(route, request, timeout).catch(() => {});
}
