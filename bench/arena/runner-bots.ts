// Battlesnake servers for the official runner to play. They share no code with the engine, and note all that they are sent.
import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { type Random, randomBelow } from '../../src/base/random.ts';

interface Point {
  readonly x: number;
  readonly y: number;
}

export interface WireSnake {
  readonly id: string;
  readonly name: string;
  readonly health: number;
  readonly latency: string;
  readonly body: readonly Point[];
  readonly customizations: { readonly color: string; readonly head: string; readonly tail: string };
}

export interface WireRequest {
  readonly game: { readonly id: string; readonly ruleset: { readonly name: string } };
  readonly turn: number;
  readonly board: {
    readonly width: number;
    readonly height: number;
    readonly food: readonly Point[];
    readonly snakes: readonly WireSnake[];
  };
  readonly you: WireSnake;
}

export const MOVES = { up: [0, 1], down: [0, -1], left: [-1, 0], right: [1, 0] } as const;
export type MoveName = keyof typeof MOVES;

const MOVE_NAMES = Object.keys(MOVES) as MoveName[];

/** A glutton makes for food and a brawler for heads, a faster avoids food, and an erratic one may do anything. */
export const TEMPERS = ['glutton', 'brawler', 'faster', 'erratic'] as const;

const BAD_ANSWERS = ['{"move":"UP"}', '<html>', '{}', ''];

export interface Exchange {
  readonly route: string;
  readonly request: WireRequest;
  /** Undefined for a bad answer, and on the routes that take none. */
  readonly move?: MoveName;
}

/** A server whose path is the temper that it plays with. */
export async function startBot(
  random: Random,
  hear: (exchange: Exchange) => void,
): Promise<{ server: Server; address: string }> {
  const server = createServer(async (incoming, response) => {
    if (incoming.method === 'GET')
      return void response.end('{"apiversion":"1","color":"#3366ff","head":"a","tail":"b"}');
    const [, temper, route] = `${incoming.url}`.split('/');
    const request: WireRequest = JSON.parse(await text(incoming));
    const isBad = route !== 'move' || (temper === 'erratic' && randomBelow(random, 15) === 0);
    const move = isBad ? undefined : choose(request, temper, random);
    hear({ route, request, move });
    response.end(move ? JSON.stringify({ move }) : BAD_ANSWERS[randomBelow(random, BAD_ANSWERS.length)]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return { server, address: `http://127.0.0.1:${(server.address() as AddressInfo).port}` };
}

function choose({ game, board, you }: WireRequest, temper: string, random: Random): MoveName {
  if (temper === 'erratic' && randomBelow(random, 15) === 0) return MOVE_NAMES[randomBelow(random, 4)];
  const { width, height, food, snakes } = board;
  const heads = snakes.filter(({ id }) => id !== you.id).map(({ body }) => body[0]);
  const costs = MOVE_NAMES.map((move) => {
    let [x, y] = [you.body[0].x + MOVES[move][0], you.body[0].y + MOVES[move][1]];
    if (game.ruleset.name.startsWith('wrapped')) [x, y] = [(x + width) % width, (y + height) % height];
    const isOff = x < 0 || y < 0 || x >= width || y >= height;
    const isTaken = snakes.some(({ body }) =>
      body.slice(0, -1).some((point) => point.x === x && point.y === y),
    );
    const nearest = Math.min(
      99,
      ...(temper === 'brawler' ? heads : food).map((point) => Math.abs(point.x - x) + Math.abs(point.y - y)),
    );
    const wish = temper === 'faster' ? (nearest === 0 ? 9 : 0) : nearest;
    return (isOff || isTaken ? 1000 : wish) + randomBelow(random, 300) / 100;
  });
  return MOVE_NAMES[costs.indexOf(Math.min(...costs))];
}
