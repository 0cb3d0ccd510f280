// A tab's secret is in session storage, so that a reload keeps the seat and a second window is a second player. The
// latest is in local storage too, for when the link is opened again in place of a tab that is closed or hidden.

import * as v from 'valibot';
import { freshSecret, type Identity } from '../../../online/room-client.ts';
import { unlessBlocked } from '../../services/stored/web-storage.ts';

const KEY = 'serpentry-room';

const SavedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    room: v.string(),
    secret: v.string(),
    earlier: v.optional(v.string()),
    seen: v.optional(v.number()),
  }),
);

type Store = 'sessionStorage' | 'localStorage';

function load(store: Store, room: string): v.InferOutput<typeof SavedSchema> | undefined {
  const saved = unlessBlocked(() => v.parse(SavedSchema, window[store].getItem(KEY)));
  return saved?.room === room ? saved : undefined;
}

/** `room` is its link. */
export function identityFor(room: string, name: string): Identity {
  const own = load('sessionStorage', room);
  if (own) return { name, secret: own.secret, earlier: own.earlier, seen: own.seen };
  const other = load('localStorage', room);
  return { name, secret: freshSecret(), earlier: other?.secret, seen: other?.seen };
}

/** Other tabs hear of it only once the room has taken it, since until then the earlier secret is the one that counts. */
export function saveIdentity(room: string, { secret, earlier, seen }: Identity, hasJoined: boolean): void {
  const text = JSON.stringify({ room, secret, seen, ...(!hasJoined && { earlier }) });
  unlessBlocked(() => sessionStorage.setItem(KEY, text));
  if (hasJoined) unlessBlocked(() => localStorage.setItem(KEY, text));
}

export function forgetIdentity(): void {
  unlessBlocked(() => {
    const own = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (localStorage.getItem(KEY) === own) localStorage.removeItem(KEY);
  });
}
