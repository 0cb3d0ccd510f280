import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SIZE_FIELD } from '../../../engine/board/size.ts';
import { emptyMap } from '../../../engine/maps/map.ts';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { OpenMap } from '../../../play/editor/open-map.ts';
import { blurbOf, type NamedMap } from '../../../play/maps.ts';
import type { Entry } from '../../../play/storage/collection.ts';
import { Thumbnail } from '../../board/thumbnail.tsx';
import { SHIPPED_MAPS, savedMaps } from '../../services/maps.ts';
import { Button, FileButton, IconButton } from '../../ui/button.tsx';
import { DeleteDialog } from '../../ui/dialog.tsx';
import { PageHead } from '../../ui/page-head.tsx';
import { drafts, library } from './library.ts';
import { TryButtons } from './try.tsx';

interface GalleryProps {
  readonly onOpen: (openMap: OpenMap) => void;
  readonly onFile: (file: File) => void;
}

export function Gallery({ onOpen, onFile }: GalleryProps): JSX.Element {
  const [toDelete, setToDelete] = useState<Entry<NamedMap>>();
  useEffect(() => {
    void savedMaps.refresh();
    void drafts.refresh();
  }, []);

  const onCopy = (map: NamedMap): void => onOpen(new OpenMap(library, map, true));
  const blank = { name: 'untitled', map: emptyMap(RULESETS.battle.values.size), comments: [] };
  return (
    <div class="sheet">
      <PageHead title="Maps" about="Play a map alone or in battle, change it, or draw your own.">
        <FileButton accept=".txt,.map,text/plain" onFile={onFile}>
          Open
        </FileButton>
        <Button primary icon="plus" onClick={() => onCopy(blank)}>
          New map
        </Button>
      </PageHead>
      <ul class="gallery">
        {drafts.value.map((draft) => (
          <Card key={draft.name} map={draft.value} note="Not saved yet">
            <Button primary onClick={() => OpenMap.ofDraft(library, draft).then(onOpen)}>
              Continue editing
            </Button>
          </Card>
        ))}
        {savedMaps.value.map((saved) => (
          <Card key={`saved ${saved.name}`} map={saved.value} note="Yours, in this browser">
            <TryButtons map={saved.value.map} />
            <Button onClick={() => onOpen(OpenMap.ofSaved(library, saved))}>Edit</Button>
            <IconButton icon="bin" label={`Delete ${saved.name}`} onClick={() => setToDelete(saved)} />
          </Card>
        ))}
        {SHIPPED_MAPS.map((map) => (
          <Card key={map.name} map={map} note={blurbOf(map)}>
            <TryButtons map={map.map} />
            <Button onClick={() => onCopy({ ...map, name: `my ${map.name}`, comments: [] })}>Edit</Button>
          </Card>
        ))}
      </ul>
      {toDelete !== undefined && (
        <DeleteDialog collection={library.maps} entry={toDelete} onClose={() => setToDelete(undefined)} />
      )}
    </div>
  );
}

function Card({
  map,
  note,
  children,
}: {
  map: NamedMap;
  note: string;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <li class="panel" aria-label={map.name}>
      <Thumbnail map={map.map} />
      <div>
        <h2>
          {map.name} <span class="quiet">{SIZE_FIELD.format(map.map)}</span>
        </h2>
        <p class="quiet">{note}</p>
      </div>
      <div class="row">{children}</div>
    </li>
  );
}
