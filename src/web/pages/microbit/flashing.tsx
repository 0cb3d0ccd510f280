import type { JSX } from 'preact';
import PROGRAM from '../../../../firmware/microbit/snake.py?raw';
import { download } from '../../services/files.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';

export function FlashingDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Put it on a real micro:bit" onClose={onClose}>
      <div class="flashing">
        <ol>
          <li>
            Download the program. It is MicroPython, for V1 and V2 boards.
            <Button primary icon="download" onClick={() => download('snake.py', PROGRAM, 'text/x-python')}>
              snake.py
            </Button>
          </li>
          <li>Plug the micro:bit into your computer with a USB cable.</li>
          <li>
            Open{' '}
            <a href="https://python.microbit.org" target="_blank" rel="noreferrer">
              the micro:bit Python editor
            </a>
            , choose <b>Open</b>, and pick the file.
          </li>
          <li>
            Choose <b>Send to micro:bit</b>. Firefox and Safari save a hex file instead: drag it onto the
            MICROBIT drive. The game starts when the yellow light stops flashing.
          </li>
        </ol>
        <p>
          <b>For a class,</b> choose <b>Save</b> in the editor once. That hex file suits V1 and V2 alike, so
          drag it onto each board.
        </p>
        <details>
          <summary>From a terminal</summary>
          <p>
            Run <code>pipx install uflash</code>, then <code>uflash snake.py</code>. A V2, which has notches
            in its gold edge, needs uflash 2.0 or later. Debian's 1.2.4 is for a V1 only.
          </p>
        </details>
        <details>
          <summary>Read the program</summary>
          <pre>{PROGRAM}</pre>
        </details>
      </div>
    </Dialog>
  );
}
