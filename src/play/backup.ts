import * as v from 'valibot';
import { type DocumentFormat, makeDocument, parseDocument } from '../engine/document.ts';
import { InputError, quote, within } from '../engine/errors.ts';
import { BOT_NAMES } from './bots.ts';
import { freeName } from './names.ts';
import { mergeScores, SCORES } from './scores.ts';
import { SETTINGS } from './settings.ts';
import type { Kept, Shelf } from './shelf.ts';

/** Room for a hundred long replays and several of the largest models, and within what a string can hold. */
export const MAX_BACKUP_MEGABYTES = 256;

/** Everything on a shelf: each item's text, by its key. */
export interface Backup {
  readonly items: Readonly<Record<string, string>>;
}

/** Keys with a time in them. Pages show it as a date, so it must be one. */
const TIMED_KEY = /^(replay|draft)-/;
const SOUND_TIMED_KEY = /^replay-\d{1,15}(\.\d+)?$|^draft-\d{1,15}-/;

const KeySchema = v.pipe(
  v.string(),
  v.check((key) => !TIMED_KEY.test(key) || SOUND_TIMED_KEY.test(key)),
);

const BACKUP: DocumentFormat<Backup> = {
  noun: 'backup',
  version: 1,
  schema: v.object({ items: v.record(KeySchema, v.string()) }),
};

/** A document of which a person has only one, and so cannot keep a backup's beside their own. */
export interface Single {
  readonly kept: Kept<object>;
  /** Checks a backup's text at once, and answers with the work of taking it in. */
  prepare(text: string): (shelf: Shelf) => Promise<unknown>;
}

export function single<T extends object>(kept: Kept<T>, merge: (own: T, restored: T) => T): Single {
  return {
    kept,
    prepare(text) {
      const restored = parseDocument(kept, text);
      return (shelf) => shelf.update(kept, (own) => merge(own, restored));
    },
  };
}

/** Those that browser and terminal both keep. */
export const COMMON_SINGLES: readonly Single[] = [
  single(SETTINGS, (own, restored) => ({ ...restored, setups: { ...own.setups, ...restored.setups } })),
  single(SCORES, mergeScores),
];

export const parseBackup = (text: string): Backup => parseDocument(BACKUP, text);

export function makeBackup(backup: Backup): string {
  const text = makeDocument(BACKUP, backup);
  if (new TextEncoder().encode(text).length <= MAX_BACKUP_MEGABYTES * 2 ** 20) return text;
  throw new InputError(
    `this backup would be over ${MAX_BACKUP_MEGABYTES} MB; download and delete large models first`,
  );
}

export async function backUp(shelf: Shelf, singles: readonly Single[]): Promise<Backup> {
  // Loading sets a damaged one aside, where it cannot stop the rest from being restored.
  for (const { kept } of singles) await shelf.load(kept);
  const items: Record<string, string> = {};
  for (const key of await shelf.keys('')) {
    const text = await shelf.read(key, String);
    if (text === undefined) throw new InputError(`the stored ${quote(key)} could not be read`);
    items[key] = text;
  }
  return { items };
}

/** Adds a backup to what is on a shelf. If the backup is damaged, nothing is changed. */
export async function restore(shelf: Shelf, { items }: Backup, singles: readonly Single[]): Promise<void> {
  const work = Object.entries(items).map(([key, text]) => {
    const found = singles.find(({ kept }) => kept.noun === key);
    return found ? within(`the backup's ${key}`, () => found.prepare(text)) : () => add(shelf, key, text);
  });
  for (const takeIn of work) await takeIn(shelf);
  if (shelf.hasUnsaved) throw new InputError('not all of the backup could be stored; is the disk full?');
}

/** Keeps an item beside any different one that has its key. Adding it again changes nothing. */
async function add(shelf: Shelf, wanted: string, text: string): Promise<void> {
  const namesakes = new Map<string, string | undefined>(
    BOT_NAMES.map((name) => [`model-${name}`, undefined]),
  );
  for (const key of await shelf.keys(wanted)) namesakes.set(key, await shelf.read(key, String));
  const isTaken = (key: string): boolean => namesakes.has(key) && namesakes.get(key) !== text;
  // A replay's key must stay a time, and a fraction of a millisecond later is one.
  await shelf.write(freeName(wanted, isTaken, wanted.startsWith('replay-') ? '.' : '-'), text);
}
