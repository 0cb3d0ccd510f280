import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useWindowEvent } from '../services/hooks.ts';
import { goTo, route } from './router.ts';

/** A file that was dropped on the app, until a page takes it. */
const dropped = signal<File | null>(null);

/** The pages that open files. A file dropped on any other goes to the first. */
const FILE_PAGES = [
  { id: 'replays', noun: 'a replay' },
  { id: 'maps', noun: 'a map' },
];

export function useDroppedFile(open: (file: File) => void): void {
  const file = dropped.value;
  useEffect(() => {
    if (!file) return;
    dropped.value = null;
    open(file);
  });
}

export function DropZone(): JSX.Element | null {
  const [isOver, setOver] = useState(false);
  const target = FILE_PAGES.find(({ id }) => id === route.value.page) ?? FILE_PAGES[0];

  useWindowEvent('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    setOver(true);
  });
  useWindowEvent('dragleave', (event) => setOver(event.relatedTarget !== null && isOver));
  useWindowEvent('drop', (event) => {
    const file = event.dataTransfer?.files[0];
    setOver(false);
    if (!file) return;
    event.preventDefault();
    dropped.value = file;
    if (route.value.page !== target.id) goTo(target.id);
  });
  return isOver ? <div class="drop-zone">Drop {target.noun} to open it</div> : null;
}
