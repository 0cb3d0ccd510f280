import type { ComponentChildren, JSX } from 'preact';
import { Button, FileButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';

interface MoreDialogProps {
  readonly canRecord: boolean;
  readonly midiOut: ComponentChildren;
  readonly onRecord: () => void;
  readonly onDownload: () => void;
  readonly onFile: (file: File) => void;
  readonly onClose: () => void;
}

/** The ways in and out that few people need. */
export function MoreDialog({
  canRecord,
  midiOut,
  onRecord,
  onDownload,
  onFile,
  onClose,
}: MoreDialogProps): JSX.Element {
  function record(): void {
    onClose();
    onRecord();
  }

  function open(file: File): void {
    onClose();
    onFile(file);
  }

  return (
    <Dialog title="More" onClose={onClose}>
      <div class="synth-more">
        <Button disabled={!canRecord} onClick={record}>
          Record
        </Button>
        <p class="quiet">What the speakers get, as a sound file</p>
        {midiOut}
        <p class="quiet">Notes for pellets, deaths and turns</p>
        <Button icon="download" onClick={onDownload}>
          Download
        </Button>
        <p class="quiet">This patch, as a file</p>
        <FileButton onFile={open}>Open</FileButton>
        <p class="quiet">A patch from a file</p>
      </div>
    </Dialog>
  );
}
