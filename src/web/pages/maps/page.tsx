import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { type NamedMap, parseNamedMap } from '../../../play/maps.ts';
import { useDroppedFile } from '../../services/drop.ts';
import { readFile } from '../../services/files.ts';
import { readLink } from '../../services/links.ts';
import type { PageProps } from '../../services/router.ts';
import { forgetQuery } from '../../services/router.ts';
import { warnOf } from '../../services/toasts.ts';
import { EditorScreen } from './editor.tsx';
import { Gallery } from './gallery.tsx';
import { OpenMap } from './open-map.ts';
import './maps.css';

/** It outlives the page, so that trying a map and coming back finds the editor, and its undo, as they were. */
const openMap = signal<OpenMap | null>(null);

function open(next: OpenMap | null): void {
  openMap.value = next;
}

/** Whatever was being edited stays behind as a draft. */
function openCopy(map: NamedMap): void {
  open(new OpenMap({ ...map, id: Date.now() }, 'copy'));
}

export default function MapsPage({ query }: PageProps): JSX.Element {
  function openFile(file: File): void {
    const name = file.name.replace(/\.[^.]*$/, '');
    readFile(file, (text) => parseNamedMap(name, text)).then(openCopy, warnOf);
  }

  useDroppedFile('maps', openFile);
  useLayoutEffect(() => {
    const map = readLink(query, 'solo')?.setup.rules.map;
    if (map) openCopy({ name: 'shared', map, comments: [] });
    forgetQuery();
  }, [query]);

  const current = openMap.value;
  return current ? (
    <EditorScreen key={current} openMap={current} onLeave={() => open(null)} />
  ) : (
    <Gallery onOpen={open} onCopy={openCopy} onFile={openFile} />
  );
}
