import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useWindowEvent } from '../services/hooks.ts';
import { deliver } from '../services/input/drop.ts';

export function DropZone(): JSX.Element | null {
  const [isOver, setOver] = useState(false);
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
    void deliver(file, [...(event.dataTransfer?.files ?? [])]);
  });
  return isOver ? <div class="drop-zone">Drop the file to open it</div> : null;
}
