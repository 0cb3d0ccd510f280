import type { Editor } from '../../../../play/editor/editor.ts';
import { useWindowEvent } from '../../../services/hooks.ts';
import { isDialogOpen, usePageKeys } from '../../../services/input/keys.ts';
import { markChanged } from '../../../services/live.ts';
import { ZOOM_STEP } from './tools.tsx';
import type { Viewport } from './viewport.ts';

/** By the character, since layouts put these signs on different keys. */
const ZOOM_KEYS: Readonly<Record<string, number>> = { '+': ZOOM_STEP, '=': ZOOM_STEP, '-': 1 / ZOOM_STEP };

type Commands = Record<'draw' | 'clear' | 'save' | 'saveAndLeave' | 'leave', () => void>;

/** The editor's keys. `commands` are those that its screen carries out. */
export function useShortcuts(editor: Editor, viewport: Viewport, commands: Commands): void {
  usePageKeys(({ code, key: character }) => {
    // Keyboards without a keypad have the same digits in the top row.
    const key = code.replace('Digit', 'Numpad');
    if (key === 'KeyD') commands.draw();
    if (character in ZOOM_KEYS) viewport.zoomBy(ZOOM_KEYS[character]);
    else if (key === 'KeyF') viewport.showAll();
    else if (key === 'KeyC') commands.clear();
    else if (key === 'Numpad0') commands.saveAndLeave();
    else if (!editor.pressKey(key)) {
      if (key !== 'Escape') return false;
      commands.leave();
    }
    viewport.reveal(editor.grid.x[editor.cursor], editor.grid.y[editor.cursor]);
    markChanged(editor);
    return true;
  });
  useWindowEvent('keydown', (event) => {
    if (!(event.ctrlKey || event.metaKey) || event.target instanceof HTMLInputElement || isDialogOpen())
      return;
    const key = event.key.toLowerCase();
    if (key === 's') commands.save();
    else if (key === 'y' || (key === 'z' && event.shiftKey)) editor.redo();
    else if (key === 'z') editor.undo();
    else return;
    event.preventDefault();
    markChanged(editor);
  });
}
