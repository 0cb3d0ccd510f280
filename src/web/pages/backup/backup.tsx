import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import {
  backUp,
  COMMON_DOCUMENTS,
  MAX_BACKUP_MEGABYTES,
  makeBackup,
  mergedBy,
  parseBackup,
  restore,
} from '../../../play/storage/backup.ts';
import { RUNS, withRun } from '../../../play/storage/runs.ts';
import { count } from '../../../play/words.ts';
import { PATCH } from '../../../synth/rack/patch.ts';
import { useDroppedFile } from '../../services/drop.ts';
import { download, readFile } from '../../services/files.ts';
import { storage } from '../../services/storage.ts';
import { tell, warnOf } from '../../services/toasts.ts';
import { Button, FileButton } from '../../ui/button.tsx';

const DOCUMENTS = [
  ...COMMON_DOCUMENTS,
  mergedBy(RUNS, (own, restored) => ({ runs: restored.runs.reduce(withRun, [...own.runs]) })),
  mergedBy(PATCH, (_, restored) => restored),
];

async function describeHoldings(): Promise<string> {
  const counts = ['replay', 'map', 'model'].map(async (noun) =>
    count((await storage.keys(`${noun}-`)).length, noun),
  );
  return (await Promise.all(counts)).join(', ');
}

async function saveBackup(): Promise<void> {
  const day = new Date().toISOString().slice(0, 10);
  download(`serpentry-${day}.json`, makeBackup(await backUp(storage, DOCUMENTS)), 'application/json');
}

export function BackupPanel(): JSX.Element {
  const [holdings, setHoldings] = useState('…');
  useEffect(() => void describeHoldings().then(setHoldings), []);

  async function restoreFrom(file: File): Promise<void> {
    await restore(storage, await readFile(file, parseBackup, MAX_BACKUP_MEGABYTES), DOCUMENTS);
    setHoldings(await describeHoldings());
    tell('Restored.');
  }
  const openFile = (file: File): void => void restoreFrom(file).catch(warnOf);
  useDroppedFile('keep', openFile);

  return (
    <section class="panel" aria-label="Backup">
      <h2>Backup</h2>
      <p>
        One file holds it all: {holdings}, and your best scores, settings, drafts, training curves and synth
        patch.
      </p>
      <div class="row">
        <Button primary icon="download" onClick={() => void saveBackup().catch(warnOf)}>
          Export
        </Button>
        <FileButton onFile={openFile}>Import</FileButton>
      </div>
      <p class="quiet">
        Importing adds to what is here and keeps the better of each score. Only the settings and the synth
        patch are replaced.
      </p>
    </section>
  );
}
