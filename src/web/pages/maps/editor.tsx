import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SIZE_FIELD } from '../../../engine/board/size.ts';
import { EDITOR_HINTS } from '../../../play/editor/editor.ts';
import type { OpenMap } from '../../../play/editor/open-map.ts';
import { makeLink } from '../../../play/links/link.ts';
import { defaultSetup, withMap } from '../../../play/setup.ts';
import { SEAT_NAMES } from '../../../play/words.ts';
import { download } from '../../services/files.ts';
import { isDialogOpen, usePageKeys, useWindowEvent } from '../../services/hooks.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { linkTo } from '../../services/router.ts';
import { tell, warnOf } from '../../services/toasts.ts';
import { Button, IconButton, Segments } from '../../ui/button.tsx';
import { ConfirmDialog, Dialog } from '../../ui/dialog.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { BoardDialog } from './board-dialog.tsx';
import { EditorCanvas } from './canvas.tsx';
import { replaceChosenMap } from './library.ts';
import { TryButtons } from './try.tsx';

export const MAX_NAME_LENGTH = 40;

/** A number is the seat whose start is being placed. */
type Tool = 'wall' | 'erase' | number;

const TOOLS: readonly { value: Tool; text: string; title: string }[] = [
  { value: 'wall', text: 'Wall', title: 'Drag to draw a wall' },
  { value: 'erase', text: 'Erase', title: 'Drag to erase' },
  ...SEAT_NAMES.map((name, seat) => ({
    value: seat,
    text: `${seat ? '' : 'Start '}${seat + 1}`,
    title: `Place ${name}'s start`,
  })),
];

export function EditorScreen({ openMap, onLeave }: { openMap: OpenMap; onLeave: () => void }): JSX.Element {
  const editor = useLive(openMap.editor);
  const [startSeat, setStartSeat] = useState<number>();
  const [dialog, setDialog] = useState<'board' | 'clear' | 'leave'>();

  function changed(): void {
    markChanged(editor);
    openMap.saveDraft().catch((error) => warnOf(error, 'Your changes are not being kept. '));
  }

  const after = (action: () => void) => (): void => {
    action();
    changed();
  };

  function chooseTool(tool: Tool): void {
    editor.isErasing = tool === 'erase';
    setStartSeat(typeof tool === 'number' ? tool : undefined);
    changed();
  }

  async function save(): Promise<boolean> {
    const wanted = openMap.name.trim();
    try {
      const replaced = await openMap.save();
      if (replaced) replaceChosenMap(replaced, editor.map);
    } catch (error) {
      warnOf(error, 'The map is not saved; Download keeps it as a file. ');
      return false;
    }
    const isRenamed = wanted !== '' && wanted !== openMap.name;
    tell(`Saved as “${openMap.name}”${isRenamed ? `, since “${wanted}” is another map` : ''}.`);
    markChanged(editor);
    return true;
  }

  function address(): string {
    const link = makeLink({ setup: withMap(defaultSetup('classic'), editor.map), seed: null });
    return linkTo('maps', `${link}&${new URLSearchParams({ name: openMap.name })}`);
  }

  const saveAndLeave = (): void => void save().then((isSaved) => isSaved && onLeave());
  const leave = (): void => (openMap.isDirty ? setDialog('leave') : onLeave());

  usePageKeys(({ code }) => {
    // Keyboards without a keypad have the same digits in the top row.
    const key = code.replace('Digit', 'Numpad');
    if (key === 'KeyD') setStartSeat(undefined);
    if (key === 'KeyC') setDialog('clear');
    else if (editor.pressKey(key)) changed();
    else if (key === 'Numpad0') saveAndLeave();
    else if (key === 'Escape') leave();
    else return false;
    return true;
  });
  useWindowEvent('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement || isDialogOpen())
      return;
    const key = event.key.toLowerCase();
    if (key === 's') void save();
    else if (key === 'y' || (key === 'z' && event.shiftKey)) editor.redo();
    else if (key === 'z') editor.undo();
    else return;
    event.preventDefault();
    changed();
  });

  const { grid, cursor } = editor;
  const problem = editor.refusal || editor.analysis.warning;
  return (
    <div class="screen editor">
      <div class="toolbar">
        <div class="row unbroken naming">
          <IconButton icon="left" label="All maps" onClick={leave} />
          <input
            class="grow"
            aria-label="Name"
            maxLength={MAX_NAME_LENGTH}
            value={openMap.name}
            onInput={({ currentTarget }) => {
              openMap.name = currentTarget.value;
              changed();
            }}
          />
          <Button primary={openMap.isDirty} onClick={save}>
            Save
          </Button>
        </div>
        <div class="row">
          <TryButtons map={editor.map} />
          <Button
            compact
            icon="download"
            onClick={() => download(`${openMap.name || 'map'}.txt`, openMap.text, 'text/plain')}
          >
            Download
          </Button>
          <ShareButton makeLink={address} promise="This link carries the whole map." />
        </div>
      </div>
      <div class="toolbar">
        <Segments
          label="Tool"
          options={TOOLS}
          value={startSeat ?? (editor.isErasing ? 'erase' : 'wall')}
          onChoose={chooseTool}
        />
        <div class="row">
          <IconButton
            icon="undo"
            label="Undo"
            disabled={!editor.canUndo}
            onClick={after(() => editor.undo())}
          />
          <IconButton
            icon="redo"
            label="Redo"
            disabled={!editor.canRedo}
            onClick={after(() => editor.redo())}
          />
          <IconButton icon="bin" label="Clear" onClick={() => setDialog('clear')} />
          <Button icon="rules" onClick={() => setDialog('board')}>
            Size and random walls
          </Button>
        </div>
      </div>
      <div class="stage">
        <EditorCanvas editor={editor} startSeat={startSeat} onChange={changed} />
      </div>
      <p class={problem ? 'mistake status' : 'quiet status'} role={problem ? 'alert' : undefined}>
        {problem ||
          `${SIZE_FIELD.format(grid)} at ${grid.x[cursor]},${grid.y[cursor]}. Drag to draw. A ring is where an unmarked seat starts.`}
      </p>
      <p class="quiet status key-hints">
        {EDITOR_HINTS.map(([key, action]) => (
          <span key={key}>
            <kbd>{key}</kbd> {action}
          </span>
        ))}
      </p>

      {dialog === 'board' && (
        <BoardDialog editor={editor} onChange={changed} onClose={() => setDialog(undefined)} />
      )}
      {dialog === 'clear' && (
        <ConfirmDialog
          title="Clear the map?"
          action="Clear it"
          onConfirm={after(() => editor.clear())}
          onClose={() => setDialog(undefined)}
        >
          Every wall and start goes. Undo brings them back until you leave the editor.
        </ConfirmDialog>
      )}
      {dialog === 'leave' && (
        <Dialog title="Save your changes?" onClose={() => setDialog(undefined)}>
          <div class="row">
            <Button primary onClick={saveAndLeave}>
              Save and leave
            </Button>
            <Button onClick={() => void openMap.discard().catch(warnOf).then(onLeave)}>Discard</Button>
            <Button onClick={() => setDialog(undefined)}>Keep editing</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
