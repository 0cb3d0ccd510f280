import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { IconButton } from './button.tsx';
import { openDialogs, Toasts } from './toasts.tsx';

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
  useLayoutEffect(() => {
    dialog.current?.showModal();
    openDialogs.value = [...openDialogs.peek(), dialog];
    return () => {
      openDialogs.value = openDialogs.peek().filter((other) => other !== dialog);
    };
  }, []);

  /** What is being typed counts once its field is left. */
  function finishTyping(): void {
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
  }

  function close(): void {
    finishTyping();
    dialog.current?.close();
  }

  return (
    <dialog
      ref={dialog}
      class={drawer ? 'drawer' : undefined}
      aria-label={title}
      onCancel={finishTyping}
      onClose={onClose}
      onPointerDown={(event) => event.target === dialog.current && close()}
    >
      <div class="dialog-head">
        <h2>{title}</h2>
        <IconButton icon="close" label="Close" onClick={close} />
      </div>
      <div class="dialog-body">{children}</div>
      <Toasts within={dialog} />
    </dialog>
  );
}
