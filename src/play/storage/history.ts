import { makeReplay, peekReplay } from '../../engine/replay/file.ts';
import type { Replay, ReplayHeader } from '../../engine/replay/replay.ts';
import { Collection, type Entry } from './collection.ts';
import type { Storage } from './storage.ts';

export const HISTORY_LENGTH = 100;

/** A game's name is when it ended, in milliseconds since 1970. */
export type PastGame = Entry<ReplayHeader>;

/** The latest games. Those that only bots played have a list of their own, so they never push out a person's. */
export class History {
  readonly #storage: Storage;
  readonly #played: Collection<PastGame['value']>;
  readonly #watched: Collection<PastGame['value']>;

  constructor(storage: Storage) {
    const under = (prefix: string) => new Collection(storage, { prefix, parse: peekReplay, separator: '.' });
    this.#storage = storage;
    this.#played = under('replay-');
    this.#watched = under('watched-');
  }

  /** Adds a game, lets the oldest go, and answers with its name. */
  async add(replay: Replay, time: number): Promise<string> {
    const games = this.#listFor(replay);
    const { name, isStored } = await games.saveOrHold(`${time}`, makeReplay(replay));
    // A clock that is set back must not make the newest game the first to go.
    const others = (await games.names()).filter((other) => other !== name);
    for (const old of isStored ? others.slice(0, 1 - HISTORY_LENGTH) : []) {
      const entry = await games.get(old);
      if (entry) await games.remove(entry).catch((error) => this.#storage.report(error));
    }
    return name;
  }

  /** As `add`, for a game from a file or a room, which may well come more than once. */
  async addOnce(replay: Replay, time: number): Promise<string> {
    return (await this.#listFor(replay).findCopy('', makeReplay(replay)))?.name ?? this.add(replay, time);
  }

  /** Newest first. */
  async list(): Promise<PastGame[]> {
    const games = await Promise.all([this.#played.list(), this.#watched.list()]);
    return games.flat().sort((a, b) => +b.name - +a.name);
  }

  async get(name: string): Promise<PastGame | undefined> {
    return (await this.#played.get(name)) ?? this.#watched.get(name);
  }

  #listFor({ result }: Replay): Collection<ReplayHeader> {
    return result.snakes.some(({ bot }) => bot === null) ? this.#played : this.#watched;
  }
}
