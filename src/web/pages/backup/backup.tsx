import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import {
  backUp,
  COMMON_DOCUMENTS,
  MAX_BACKUP_MEGABYTES,
  makeBackup,
  mergedBy,
  mergedByField,
  parseBackup,
  restore,
} from '../../../play/storage/backup.ts';
import { FRIENDS } from '../../../play/storage/documents/friends.ts';
import { LOOKS } from '../../../play/storage/documents/looks.ts';
import { mergeRuns, RUNS } from '../../../play/storage/documents/runs.ts';
import { StorageError } from '../../../play/storage/storage.ts';
import { count } from '../../../play/words.ts';
import { download, readFile } from '../../services/files.ts';
import { useDroppedFile } from '../../services/input/drop.ts';
import { storage, stored } from '../../services/storage.ts';
import { tell, warn, warnOf } from '../../services/toasts.ts';
import { Button, FileButton } from '../../ui/button.tsx';
import { Persistence } from './persistence.tsx';

const DOCUMENTS = [
  ...COMMON_DOCUMENTS,
  mergedBy(RUNS, mergeRuns),
  mergedByField(LOOKS),
  mergedByField(FRIENDS),
];

const KINDS: readonly { keys: RegExp; describe(amount: number): string }[] = [
  { keys: /^(replay|watched)-/, describe: (amount) => count(amount, 'replay') },
  { keys: /^map-/, describe: (amount) => count(amount, 'map') },
  { keys: /^model-/, describe: (amount) => count(amount, 'model') },
  { keys: /^patch(-|$)/, describe: (amount) => `${amount} ${amount === 1 ? 'patch' : 'patches'}` },
  { keys: /^level-/, describe: (amount) => count(amount, 'level') },
];

function describeKinds(keys: readonly string[], least: number): string[] {
  return KINDS.flatMap((kind) => {
    const amount = keys.filter((key) => kind.keys.test(key)).length;
    return amount < least ? [] : [kind.describe(amount)];
  });
}

/** The stored keys or why they cannot be read, and what is only in memory. */
const holdings = stored<{ keys?: string[] | StorageError; unstored: string[] }>(
  /./,
  { unstored: [] },
  async () => ({
    keys: await storage.keys().catch((error: StorageError) => error),
    unstored: [
      ...describeKinds([...storage.held.keys()], 1),
      ...DOCUMENTS.map(({ document }) => document.noun)
        .filter((noun) => storage.hasPending(noun))
        .map((noun) => `the latest ${noun === RUNS.noun ? 'training curves' : noun}`),
    ],
  }),
);

async function saveBackup(): Promise<void> {
  const backup = await backUp(storage, DOCUMENTS);
  if (Object.keys(backup.items).length === 0) return warn('There is nothing to back up yet.');
  const day = new Date().toISOString().slice(0, 10);
  download(`serpentry-${day}.json`, makeBackup(backup), 'application/json');
}

async function restoreFrom(file: File): Promise<void> {
  await restore(storage, await readFile(file, parseBackup, MAX_BACKUP_MEGABYTES), DOCUMENTS);
  await holdings.refresh();
  tell('Restored.');
}

export function BackupPanel(): JSX.Element {
  const { keys, unstored } = holdings.value;
  const isUnreadable = keys instanceof StorageError;
  const openFile = (file: File): void => void restoreFrom(file).catch(warnOf);
  useEffect(() => void holdings.refresh(), []);
  useDroppedFile('keep', openFile);

  return (
    <section class="panel" aria-label="Backup">
      <h2>Backup</h2>
      {isUnreadable ? (
        <p class="mistake">{keys.message}, so what it holds cannot be counted or exported.</p>
      ) : (
        <p>
          One file holds it all: {keys ? describeKinds([...keys, ...storage.held.keys()], 0).join(', ') : '…'}
          , and your best scores, stars, daily games, ghosts, settings, drafts and training curves. Games
          under way are not in it.
        </p>
      )}
      {unstored.length > 0 && (
        <p class="mistake">
          Not stored, and lost when this tab closes: {unstored.join(', ')}.{' '}
          {isUnreadable ? 'Download what you need from its own page.' : 'Export includes all of that.'}
        </p>
      )}
      <div class="row">
        <Button
          primary
          icon="download"
          onClick={() => void saveBackup().catch((error) => warnOf(error, 'Nothing was exported: '))}
        >
          Export
        </Button>
        <FileButton onFile={openFile}>Import</FileButton>
      </div>
      <p class="quiet">
        Importing adds to what is here and keeps the better of each score. Settings that were changed in the
        backup replace yours.
      </p>
      {!isUnreadable && <Persistence />}
    </section>
  );
}
