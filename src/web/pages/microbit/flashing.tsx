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
            Open <a href="https://python.microbit.org">the micro:bit Python editor</a>, choose <b>Open</b>,
            and pick the file.
          </li>
          <li>
            Choose <b>Send to micro:bit</b>. The game starts when the yellow light stops flashing.
          </li>
        </ol>
        <p class="quiet">
          Or from a terminal: <code>uflash snake.py</code>
        </p>
        <details>
          <summary>Read the program</summary>
          <pre>{PROGRAM}</pre>
        </details>
      </div>
    </Dialog>
  );
}
