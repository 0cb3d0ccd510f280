import type { JSX } from 'preact';
import { MAX_SNAKES } from '../../../../engine/maps/map.ts';
import { EDITOR_HINTS, type Editor } from '../../../../play/editor/editor.ts';
import { SEAT_NAMES } from '../../../../play/words.ts';
import { useLive } from '../../../services/live.ts';
import { IconButton, Segments } from '../../../ui/button.tsx';
import type { Tool } from './gestures.ts';
import type { Viewport } from './viewport.ts';

export const ZOOM_STEP = 2;

const CHOICES = [
  { value: 'wall', text: 'Wall', help: 'Drag to draw a wall.' },
  { value: 'erase', text: 'Erase', help: 'Drag to erase.' },
  { value: 'start', text: 'Start', help: 'Press a cell. A ring is where an unmarked seat starts.' },
  { value: 'move', text: 'Move', help: 'Zoom in, then drag to move the map.' },
] as const;

type Choice = (typeof CHOICES)[number]['value'];

const SEATS = SEAT_NAMES.slice(0, MAX_SNAKES).map((name, seat) => ({
  value: seat,
  text: `${seat + 1}`,
  title: `Place ${name}'s start`,
}));

const HINTS = [...EDITOR_HINTS, ['+ −', 'or Ctrl and wheel: zoom'], ['f', 'whole map']];

function choiceOf(tool: Tool, { isErasing }: Editor): Choice {
  if (tool === 'draw') return isErasing ? 'erase' : 'wall';
  return tool === 'move' ? tool : 'start';
}

export function helpFor(tool: Tool, editor: Editor): string | undefined {
  return CHOICES.find(({ value }) => value === choiceOf(tool, editor))?.help;
}

interface ToolsProps {
  readonly editor: Editor;
  readonly viewport: Viewport;
  readonly tool: Tool;
  readonly onTool: (tool: Tool) => void;
  readonly onChange: () => void;
}

export function Tools({ editor, viewport, tool, onTool, onChange }: ToolsProps): JSX.Element {
  const { canUndo, canRedo } = useLive(editor);
  const { canZoomIn, canZoomOut } = viewport;
  const after = (action: () => void) => (): void => {
    action();
    onChange();
  };

  function choose(choice: Choice): void {
    editor.isErasing = choice === 'erase';
    onTool(({ wall: 'draw', erase: 'draw', start: 0, move: 'move' } as const)[choice]);
    onChange();
  }

  return (
    <div class="editor-tools">
      <Segments label="Tool" options={CHOICES} value={choiceOf(tool, editor)} onChoose={choose} />
      {typeof tool === 'number' && <Segments label="Seat" options={SEATS} value={tool} onChoose={onTool} />}
      <div class="editor-buttons">
        <IconButton icon="undo" label="Undo" disabled={!canUndo} onClick={after(() => editor.undo())} />
        <IconButton icon="redo" label="Redo" disabled={!canRedo} onClick={after(() => editor.redo())} />
        <IconButton
          icon="zoomOut"
          label="Zoom out"
          disabled={!canZoomOut}
          onClick={after(() => viewport.zoomBy(1 / ZOOM_STEP))}
        />
        <IconButton
          icon="zoomIn"
          label="Zoom in"
          disabled={!canZoomIn}
          onClick={after(() => viewport.zoomBy(ZOOM_STEP))}
        />
        <IconButton
          icon="fit"
          label="Show the whole map"
          disabled={!canZoomOut}
          onClick={after(() => viewport.showAll())}
        />
      </div>
      <p class="quiet key-hints">
        {HINTS.map(([key, action]) => (
          <span key={key}>
            <kbd>{key}</kbd> {action}
          </span>
        ))}
      </p>
    </div>
  );
}
