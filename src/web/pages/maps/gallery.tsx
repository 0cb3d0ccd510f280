import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SIZE_FIELD } from '../../../engine/board/size.ts';
import { emptyMap } from '../../../engine/maps/map.ts';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { blurbOf, type NamedMap } from '../../../play/maps.ts';
import { Thumbnail } from '../../board/thumbnail.tsx';
import { type Draft, deleteMap, drafts, SHIPPED_MAPS, savedMaps } from '../../services/maps.ts';
import { Button, FileButton, IconButton } from '../../ui/button.tsx';
import { DeleteDialog } from '../../ui/dialog.tsx';
import { PageHead } from '../../ui/page-head.tsx';
import { OpenMap } from './open-map.ts';
import { TryButtons } from './try.tsx';

interface GalleryProps {
  readonly onOpen: (openMap: OpenMap) => void;
  readonly onCopy: (map: NamedMap) => void;
  readonly onFile: (file: File) => void;
}

export function Gallery({ onOpen, onCopy, onFile }: GalleryProps): JSX.Element {
  const [saved, setSaved] = useState<NamedMap[]>([]);
  const [unsaved, setUnsaved] = useState<Draft[]>([]);
  const [toDelete, setToDelete] = useState<string>();
  useEffect(() => {
    void savedMaps().then(setSaved);
    void drafts().then(setUnsaved);
  }, []);

  function remove(name: string): void {
    void deleteMap(name);
    setSaved(saved.filter((map) => map.name !== name));
  }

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
        {unsaved.map((draft) => (
          <Card key={draft.id} map={draft} note="Not saved yet">
            <Button primary onClick={() => onOpen(new OpenMap(draft, 'draft'))}>
              Continue editing
            </Button>
          </Card>
        ))}
        {saved.map((map) => (
          <Card key={`saved ${map.name}`} map={map} note="Yours, in this browser">
            <TryButtons map={map.map} />
            <Button onClick={() => onOpen(new OpenMap({ ...map, id: Date.now() }, 'saved'))}>Edit</Button>
            <IconButton icon="bin" label={`Delete ${map.name}`} onClick={() => setToDelete(map.name)} />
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
        <DeleteDialog
          name={toDelete}
          onDelete={() => remove(toDelete)}
          onClose={() => setToDelete(undefined)}
        />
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
