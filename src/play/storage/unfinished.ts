import * as v from 'valibot';
import { type DocumentFormat, type Migration, makeDocument, parseDocument } from '../../base/document.ts';
import { InputError } from '../../base/errors.ts';
import { isFirstReleaseQuery } from '../links/link.ts';

/** Beyond these the oldest go, since a browser gives this kind of storage only a few megabytes. */
export const MAX_UNFINISHED = 20;

const PREFIX = 'serpentry-unfinished-';

const UnfinishedSchema = v.object({
  id: v.string(),
  time: v.number(),
  /** The page, and what had been chosen on it. */
  page: v.string(),
  query: v.string(),
  /** Whether it was on the screen when it was last saved, rather than left for the set-up. */
  isOpen: v.boolean(),
  summary: v.string(),
  isNewBest: v.boolean(),
  /** The game itself, as its page saves it. */
  state: v.string(),
});

export type UnfinishedGame = v.InferOutput<typeof UnfinishedSchema>;

/** Version 2 is a game under the arena's rulesets or rules, which the first release then leaves alone. */
const WITH_ARENA: Migration = {
  up: (older) => older,
  down: (newer) => (isFirstReleaseQuery((newer as UnfinishedGame).query) ? newer : undefined),
};

const UNFINISHED: DocumentFormat<UnfinishedGame> = {
  noun: 'unfinished',
  migrations: [WITH_ARENA],
  schema: UnfinishedSchema,
};

/** A browser's Web Storage. Unlike IndexedDB it is written at once, which a page that is closing needs. */
export interface ImmediateStorage {
  readonly length: number;
  key(index: number): string | null;
  getItem(key: string): string | null;
  setItem(key: string, text: string): void;
  removeItem(key: string): void;
}

/**
 * Games under way. Each is kept for its tab, which a reload comes back to, and for all tabs, which outlasts a
 * closed one. Any call may throw what the storage throws.
 */
export class UnfinishedGames {
  readonly #tab: ImmediateStorage;
  readonly #shared: ImmediateStorage;

  constructor(tab: ImmediateStorage, shared: ImmediateStorage) {
    this.#tab = tab;
    this.#shared = shared;
  }

  /** This tab's own first, and within that the newest. */
  list(page: string): UnfinishedGame[] {
    const own = gamesIn(this.#tab);
    const others = gamesIn(this.#shared).filter(({ id }) => !own.some((game) => game.id === id));
    return [...own, ...others].filter((game) => game.page === page);
  }

  /** A game that is not `isShared`, such as a bot's, pushes out no other and ends with its tab. */
  save(game: UnfinishedGame, isShared: boolean): void {
    const text = makeDocument(UNFINISHED, game);
    for (const storage of isShared ? [this.#shared, this.#tab] : [this.#tab]) {
      const isNew = storage.getItem(PREFIX + game.id) === null;
      const surplus = isNew ? gamesIn(storage).slice(MAX_UNFINISHED - 1) : [];
      for (const { id } of surplus) storage.removeItem(PREFIX + id);
      storage.setItem(PREFIX + game.id, text);
    }
  }

  /** If another tab has played on from there, its game stays. */
  discard(game: UnfinishedGame): void {
    const isMovedOn = gamesIn(this.#shared).some(({ id, state }) => id === game.id && state !== game.state);
    this.#tab.removeItem(PREFIX + game.id);
    if (!isMovedOn) this.#shared.removeItem(PREFIX + game.id);
  }
}

/** Newest first. One that cannot be read, perhaps a newer release's, is left alone. */
function gamesIn(storage: ImmediateStorage): UnfinishedGame[] {
  const keys = Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
  const games = keys.flatMap((key) => {
    try {
      return key.startsWith(PREFIX) ? [parseDocument(UNFINISHED, storage.getItem(key) ?? '')] : [];
    } catch (error) {
      if (error instanceof InputError) return [];
      throw error;
    }
  });
  return games.sort((a, b) => b.time - a.time);
}
