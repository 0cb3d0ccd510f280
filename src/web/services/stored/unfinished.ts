import { useLayoutEffect } from 'preact/hooks';
import { type UnfinishedGame, UnfinishedGames } from '../../../play/storage/unfinished.ts';
import { useWindowEvent } from '../hooks.ts';
import { reportBlocked, unlessBlocked } from './web-storage.ts';

/** In case the browser is killed, which gives no warning. */
const AUTOSAVE_MS = 2000;

function attempt<T>(work: (games: UnfinishedGames) => T): T | undefined {
  return unlessBlocked(() => work(new UnfinishedGames(sessionStorage, localStorage)), reportBlocked);
}

export function unfinishedGames(page: string): UnfinishedGame[] {
  return attempt((games) => games.list(page)) ?? [];
}

export function discardUnfinished(game: UnfinishedGame): void {
  attempt((games) => games.discard(game));
}

/** Where one page's game is saved as it goes on. */
export class SaveSlot {
  #saved: UnfinishedGame | undefined;

  /** With the game that it goes on from, if any. */
  constructor(saved?: UnfinishedGame) {
    this.#saved = saved;
  }

  save(game: Omit<UnfinishedGame, 'id' | 'time'>, isShared: boolean): void {
    const id = this.#saved?.id ?? crypto.getRandomValues(new Uint32Array(2)).join('-');
    const saved = { ...game, id, time: Date.now() };
    this.#saved = saved;
    attempt((games) => games.save(saved, isShared));
  }

  clear(): void {
    if (this.#saved) discardUnfinished(this.#saved);
    this.#saved = undefined;
  }
}

/** Saves a game whenever the person may be leaving it, and now and then while it runs. */
export function useAutosave(game: { readonly needsAutosave: boolean; save(): void }): void {
  useWindowEvent('pagehide', () => game.save());
  useWindowEvent('visibilitychange' as keyof WindowEventMap, () => game.save());
  useWindowEvent('hashchange', () => game.save());
  useLayoutEffect(() => {
    const timer = setInterval(() => game.needsAutosave && game.save(), AUTOSAVE_MS);
    return () => {
      clearInterval(timer);
      game.save();
    };
  }, [game]);
}
