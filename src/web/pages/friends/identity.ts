// A tab's secret is in session storage, so that a reload keeps the seat and a second tab is a second player. The
// latest is in local storage too, for when a phone has closed the tab and the link is opened again.
import * as v from 'valibot';
import { freshSecret, type Identity } from '../../../online/room-client.ts';

const KEY = 'serpentry-room';

const SavedSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ room: v.string(), secret: v.string(), seen: v.optional(v.number()) }),
);

type Store = 'sessionStorage' | 'localStorage';

/** Where storage is blocked, only a reload loses the seat. */
function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}

function load(store: Store, room: string): v.InferOutput<typeof SavedSchema> | undefined {
  const saved = attempt(() => v.parse(SavedSchema, window[store].getItem(KEY)));
  return saved?.room === room ? saved : undefined;
}

/** `room` is its link. */
export function identityFor(room: string, name: string): Identity {
  const own = load('sessionStorage', room);
  if (own) return { name, secret: own.secret, seen: own.seen };
  const other = load('localStorage', room);
  return { name, secret: freshSecret(), earlier: other?.secret, seen: other?.seen };
}

export function saveIdentity(room: string, { secret, seen }: Identity): void {
  for (const store of ['sessionStorage', 'localStorage'] as const)
    attempt(() => window[store].setItem(KEY, JSON.stringify({ room, secret, seen })));
}

export function forgetIdentity(): void {
  attempt(() => {
    const own = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    if (localStorage.getItem(KEY) === own) localStorage.removeItem(KEY);
  });
}
