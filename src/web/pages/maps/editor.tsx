import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SIZE_FIELD } from '../../../engine/board/size.ts';
import { EDITOR_HINTS } from '../../../play/editor/editor.ts';
import { makeLink } from '../../../play/links/link.ts';
import { defaultSetup, withMap } from '../../../play/setup.ts';
import { SEAT_NAMES } from '../../../play/words.ts';
import { download } from '../../services/files.ts';
import { isDialogOpen, usePageKeys, useWindowEvent } from '../../services/hooks.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { linkTo } from '../../services/router.ts';
import { tell, warn } from '../../services/toasts.ts';
import { Button, IconButton, Segments } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { BoardDialog } from './board-dialog.tsx';
import { EditorCanvas } from './canvas.tsx';
import type { OpenMap } from './open-map.ts';
import { TryButtons } from './try.tsx';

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
  const [dialog, setDialog] = useState<'board' | 'leave'>();

  function changed(): void {
    markChanged(editor);
    void openMap.saveDraft();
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
    const isSaved = await openMap.save();
    if (isSaved) tell(`Saved as “${openMap.name}”.`);
    else warn('This browser could not store the map. Use Download to keep it as a file.');
    markChanged(editor);
    return isSaved;
  }

  const address = (): string =>
    linkTo('maps', makeLink({ setup: withMap(defaultSetup('classic'), editor.map), seed: null }));
  const saveAndLeave = (): void => void save().then((isSaved) => isSaved && onLeave());
  const leave = (): void => (editor.isDirty ? setDialog('leave') : onLeave());

  usePageKeys(({ code }) => {
    // Keyboards without a keypad have the same digits in the top row.
    const key = code.replace('Digit', 'Numpad');
    if (key === 'KeyD') setStartSeat(undefined);
    if (editor.pressKey(key)) changed();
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
            maxLength={40}
            value={openMap.name}
            onInput={({ currentTarget }) => {
              openMap.name = currentTarget.value;
            }}
            onChange={changed}
          />
          <Button primary={editor.isDirty} onClick={save}>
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
          <IconButton icon="bin" label="Clear" onClick={after(() => editor.clear())} />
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
      {dialog === 'leave' && (
        <Dialog title="Save your changes?" onClose={() => setDialog(undefined)}>
          <div class="row">
            <Button primary onClick={saveAndLeave}>
              Save and leave
            </Button>
            <Button onClick={() => void openMap.discard().then(onLeave)}>Discard</Button>
            <Button onClick={() => setDialog(undefined)}>Keep editing</Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
