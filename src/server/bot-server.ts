import type { IncomingMessage, RequestListener } from 'node:http';
import { parseRequestText, type Request } from '../arena/wire/read.ts';
import { InputError } from '../base/errors.ts';
import { DIRECTION_NAMES, type Direction } from '../engine/board/direction.ts';
import { readBody } from './body.ts';
import { sendJson } from './json.ts';

const MAX_REQUEST_MEGABYTES = 4;

export interface ServedBot {
  /** The answer to `GET /`. */
  readonly info: object;
  /** `arrived` is by `performance.now`. An `InputError` is the sender's mistake. */
  move(request: Request, arrived: number): Promise<Direction>;
  end(request: Request): void;
}

type Reply = readonly [status: number, body: object];

/** A bot as a Battlesnake server. */
export function botServer(bot: ServedBot, onError: (error: unknown) => void): RequestListener {
  return (message, response) =>
    void replyTo(bot, message)
      .catch((error): Reply => {
        if (error instanceof InputError) return [400, { error: error.message }];
        if (!message.errored) onError(error);
        return [500, { error: 'the bot failed' }];
      })
      .then((reply) => sendJson(response, ...reply));
}

async function replyTo(bot: ServedBot, message: IncomingMessage): Promise<Reply> {
  const arrived = performance.now();
  const route = (message.url ?? '').replace(/\?.*|\//g, '');
  if (!['', 'start', 'move', 'end'].includes(route))
    return [404, { error: 'a bot has /, /start, /move and /end' }];
  const methods = route === '' ? ['GET', 'HEAD'] : ['POST'];
  if (!methods.includes(message.method ?? '')) return [405, { error: `/${route} takes ${methods[0]}` }];
  if (route === '') return [200, bot.info];

  const text = await readBody(message, MAX_REQUEST_MEGABYTES * 2 ** 20);
  if (text === undefined) return [413, { error: `this request is over ${MAX_REQUEST_MEGABYTES} MB` }];
  const request = parseRequestText(text);
  if (route === 'move') return [200, { move: DIRECTION_NAMES[await bot.move(request, arrived)] }];
  if (route === 'end') bot.end(request);
  return [200, {}];
}
