import { workerData } from 'node:worker_threads';
import type { Request } from '../../../arena/wire/read.ts';
import type { Direction } from '../../../engine/board/direction.ts';
import { type BotFlags, type BotSource, loadSources } from '../../bots/bots.ts';
import { RequestPlayer } from '../../bots/request-player.ts';
import { forbidExit } from '../../bots/thread.ts';
import { clock } from './clock.ts';

export interface WorkerSetup {
  readonly source: BotSource;
  readonly flags: BotFlags;
}

export interface Question {
  /** Which snake of which game. */
  readonly key: number;
  readonly request: Request;
  /** The milliseconds that it may take, so that the thread's other games get theirs. */
  readonly share: number;
  /** By `clock`: when to stop thinking, and when it is too late to begin. */
  readonly thinkUntil: number;
  readonly expires: number;
  /** The keys of all the games that this thread is still in. */
  readonly keys: readonly number[];
}

forbidExit();

const { source, flags }: WorkerSetup = workerData[1];
const [{ bot }] = await loadSources([source], flags);
const players = new Map<number, RequestPlayer>();

export default function answer({
  key,
  request,
  share,
  thinkUntil,
  expires,
  keys,
}: Question): Direction | undefined {
  for (const old of players.keys()) if (!keys.includes(old)) players.delete(old);
  if (clock() > expires) return undefined;
  const player = players.get(key) ?? new RequestPlayer(bot);
  players.set(key, player);
  const until = Math.min(thinkUntil, clock() + share);
  return player.move(request, () => clock() < until);
}
