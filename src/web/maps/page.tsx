import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { type NamedMap, parseNamedMap } from '../../play/maps.ts';
import { readFile } from '../services/files.ts';
import { readLink } from '../services/links.ts';
import { useDroppedFile } from '../shell/drop.tsx';
import type { PageProps } from '../shell/pages.ts';
import { forgetQuery } from '../shell/router.ts';
import { warnOf } from '../shell/toasts.tsx';
import { EditorScreen } from './editor.tsx';
import { Gallery } from './gallery.tsx';
import { Work } from './work.ts';
import './maps.css';

/** It outlives the page, so that trying a map and coming back finds the editor, and its undo, as they were. */
const work = signal<Work | null>(null);

function open(next: Work | null): void {
  work.value = next;
}

/** Whatever was being edited stays behind as a draft. */
function openCopy(map: NamedMap): void {
  open(new Work({ ...map, id: Date.now() }, 'copy'));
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

  const current = work.value;
  return current ? (
    <EditorScreen key={current} work={current} onLeave={() => open(null)} />
  ) : (
    <Gallery onOpen={open} onCopy={openCopy} onFile={openFile} />
  );
}
