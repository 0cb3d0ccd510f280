import * as v from 'valibot';
import { type DocumentFormat, makeDocument, parseDocument } from '../base/document.ts';
import { InputError, within } from '../base/errors.ts';
import { freeName } from '../base/names.ts';
import { BOT_NAMES } from '../bots/roster.ts';
import { DAILY } from './daily.ts';
import { GHOSTS } from './ghosts.ts';
import { GAME_KEY, GAME_LISTS } from './history.ts';
import { LEVEL_PROGRESS } from './levels.ts';
import { RUNS } from './runs.ts';
import { SCORES } from './scores.ts';
import { SETTINGS } from './settings.ts';
import type { Storage, StoredDocument } from './storage.ts';

/** Every stored document. A backup's copy of one is merged with the person's own; any other item is kept beside theirs. */
export const DOCUMENTS: readonly StoredDocument<object>[] = [
  SETTINGS,
  SCORES,
  LEVEL_PROGRESS,
  DAILY,
  GHOSTS,
  RUNS,
];

/** Room for a hundred long replays and several of the largest models, and within what a string can hold. */
export const MAX_BACKUP_MEGABYTES = 256;

/** Everything in storage: each item's text, by its key. */
export interface Backup {
  readonly items: Readonly<Record<string, string>>;
}

/** Version 0.1 had one patch, under the key `patch`. It is given this name. */
export const FIRST_PATCH_NAME = 'my patch';

/** Pages show the time in a key as a date, so it must be one. */
const KeySchema = v.pipe(
  v.string(),
  v.check((key) => !GAME_KEY.test(key) || /^\w+-\d{1,15}(\.\d+)?$/.test(key)),
  v.check((key) => !key.startsWith('draft-') || /^draft-\d{1,15}-/.test(key)),
);

const BACKUP: DocumentFormat<Backup> = {
  noun: 'backup',
  schema: v.object({ items: v.record(KeySchema, v.string()) }),
};

export const parseBackup = (text: string): Backup => parseDocument(BACKUP, text);

export function makeBackup(backup: Backup): string {
  const text = makeDocument(BACKUP, backup);
  if (new TextEncoder().encode(text).length <= MAX_BACKUP_MEGABYTES * 2 ** 20) return text;
  throw new InputError(
    `this backup would be over ${MAX_BACKUP_MEGABYTES} MB; download and delete large models first`,
  );
}

/** Includes what storage refused and is only in memory. Throws a `StorageError` rather than leave anything out. */
export async function backUp(storage: Storage): Promise<Backup> {
  // Loading sets a damaged one aside, where it cannot stop the rest from being restored.
  for (const document of DOCUMENTS) await storage.load(document);
  const items: Record<string, string> = {};
  for (const key of await storage.keys()) {
    const text = await storage.textOf(key);
    if (text !== undefined) items[key] = text;
  }
  for (const [key, text] of storage.held) items[freeKey(key, (other) => other in items)] = text;
  for (const document of DOCUMENTS.filter(({ noun }) => storage.hasPending(noun))) {
    const key = document.noun;
    const isNewer = key in items && !(await storage.read(key, (text) => parseDocument(document, text)));
    if (isNewer) continue;
    items[key] = makeDocument(document, await storage.load(document));
    for (const { noun } of document.replaces ?? []) delete items[noun];
  }
  return { items };
}

/** Adds a backup to what is stored. If the backup is damaged, nothing is changed. */
export async function restore(storage: Storage, { items }: Backup): Promise<void> {
  const writes = Object.entries(items).map(([key, text]) => {
    const found = findDocument(key);
    if (!found) return () => storeItem(storage, key === 'patch' ? `patch-${FIRST_PATCH_NAME}` : key, text);
    const { document, format } = found;
    const restored = within(`the backup's ${key}`, () => parseDocument(format, text));
    return () => storage.update(document, (own) => document.merge(own, restored));
  });
  let failures = 0;
  for (const write of writes) if (!(await write())) failures++;
  if (failures > 0) {
    throw new InputError(
      `not all of the backup could be stored: ${failures} of its ${writes.length} items failed`,
    );
  }
}

/** Stores an item of `Storage.unwritten`, whose write may or may not have ended. Throws an `InputError` if it cannot. */
export async function finishWrite(storage: Storage, key: string, text: string): Promise<void> {
  // A game goes to its own list, where a backup's would join the imported ones.
  if (GAME_KEY.test(key) && (await storage.swap(key, undefined, text))) return;
  await restore(storage, { items: { [key]: text } });
}

/** The document that a key belongs to, and the format of the text under that key, which may be an older document's. */
function findDocument(key: string) {
  return DOCUMENTS.flatMap((document) =>
    [document, ...(document.replaces ?? [])].map((format) => ({ document, format })),
  ).find(({ format }) => format.noun === key);
}

/** The terminal keeps only documents: its maps, models and replays are ordinary files. */
export function isKeptInTerminal(key: string): boolean {
  const found = findDocument(key);
  return found !== undefined && !found.document.isWebOnly;
}

/** A replay's key must stay a time, so it is numbered with a fraction: `replay-5.2`. */
function freeKey(wanted: string, isTaken: (key: string) => boolean): string {
  return GAME_KEY.test(wanted) ? freeName(wanted.split('.')[0], isTaken, '.') : freeName(wanted, isTaken);
}

/**
 * Keeps an item beside any different one that has its key, and returns whether it could. Adding it again changes nothing.
 * A replay joins the imported ones, where it pushes out none that was played here.
 */
export async function storeItem(storage: Storage, wanted: string, text: string): Promise<boolean> {
  const taken = new Set(BOT_NAMES.map((name) => `model-${name}`));
  /** A game's name may be in use in any of the lists. */
  const textsUnder = (key: string) => {
    const namesakes = new Set(Object.values(GAME_LISTS).map((prefix) => key.replace(GAME_KEY, prefix)));
    return Promise.all([...namesakes].map((other) => storage.textOf(other)));
  };
  try {
    // The search for a free name begins at the whole millisecond, so it could stop short of this one.
    if (GAME_KEY.test(wanted) && (await textsUnder(wanted)).includes(text)) return true;
    for (;;) {
      const key = freeKey(wanted.replace(GAME_KEY, GAME_LISTS.imported), (other) => taken.has(other));
      const isFree = (await textsUnder(key)).every((found) => found === undefined);
      if ((isFree && (await storage.swap(key, undefined, text))) || (await textsUnder(key)).includes(text))
        return true;
      taken.add(key);
    }
  } catch (error) {
    storage.report(error);
    return false;
  }
}
