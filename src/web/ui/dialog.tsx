import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Button, IconButton } from './button.tsx';

interface DialogProps {
  readonly title: string;
  /** At the side, where it leaves the board in view. */
  readonly drawer?: boolean;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, drawer, onClose, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => dialog.current?.close();
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={drawer ? 'drawer' : undefined}
      aria-label={title}
      onClose={onClose}
      onPointerDown={(event) => event.target === dialog.current && close()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

interface DeleteDialogProps {
  readonly name: string;
  readonly onDelete: () => void;
  readonly onClose: () => void;
}

export function DeleteDialog({ name, onDelete, onClose }: DeleteDialogProps): JSX.Element {
  function confirm(): void {
    onDelete();
    onClose();
  }
  return (
    <Dialog title="Delete it?" onClose={onClose}>
      <p>“{name}” cannot be brought back.</p>
      <div class="row">
        <Button onClick={confirm}>Delete</Button>
        <Button primary onClick={onClose}>
          Keep it
        </Button>
      </div>
    </Dialog>
  );
}
