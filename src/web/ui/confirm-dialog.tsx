import type { ComponentChildren, JSX } from 'preact';
import type { Collection, Entry } from '../../play/storage/collection.ts';
import { warn, warnOf } from '../services/toasts.ts';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';

interface ConfirmDialogProps {
  readonly title: string;
  /** What the button that does it says. */
  readonly action: string;
  readonly onConfirm: () => void;
  readonly onClose: () => void;
  readonly children: ComponentChildren;
}

export function ConfirmDialog({
  title,
  action,
  onConfirm,
  onClose,
  children,
}: ConfirmDialogProps): JSX.Element {
  function confirm(): void {
    onConfirm();
    onClose();
  }
  return (
    <Dialog title={title} onClose={onClose}>
      <p>{children}</p>
      <div class="row">
        <Button onClick={confirm}>{action}</Button>
        <Button primary onClick={onClose}>
          Keep it
        </Button>
      </div>
    </Dialog>
  );
}

interface DeleteDialogProps<T> {
  readonly collection: Collection<T>;
  readonly entry: Entry<T>;
  readonly onDeleted?: () => void;
  readonly onClose: () => void;
}

export function DeleteDialog<T>({
  collection,
  entry,
  onDeleted,
  onClose,
}: DeleteDialogProps<T>): JSX.Element {
  async function remove(): Promise<void> {
    if ((await collection.remove(entry)) || !(await collection.get(entry.name))) onDeleted?.();
    else warn(`“${entry.name}” has just been changed in another tab, so it was not deleted.`);
  }
  return (
    <ConfirmDialog
      title="Delete it?"
      action="Delete"
      onClose={onClose}
      onConfirm={() => remove().catch((error) => warnOf(error, 'It was not deleted. '))}
    >
      “{entry.name}” cannot be brought back.
    </ConfirmDialog>
  );
}
