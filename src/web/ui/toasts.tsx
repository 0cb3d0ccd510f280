import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { dismiss, take, toasts } from '../services/toasts.ts';
import { Button, IconButton } from './button.tsx';

/** An open dialog covers the page and makes it inert, so the topmost one shows the messages itself. */
export const openDialogs = signal<readonly object[]>([]);

export function Toasts({ within }: { within?: object }): JSX.Element | null {
  if (openDialogs.value.at(-1) !== within) return null;
  return (
    <div class="toasts" aria-live="polite">
      {toasts.value.map((toast) => (
        <div
          key={toast.text}
          class={toast.isProblem ? 'toast problem' : 'toast'}
          role={toast.isProblem ? 'alert' : 'status'}
        >
          <span>{toast.text}</span>
          {toast.action && (
            <Button primary onClick={() => take(toast)}>
              {toast.action.label}
            </Button>
          )}
          <IconButton icon="close" label="Dismiss" onClick={() => dismiss(toast)} />
        </div>
      ))}
    </div>
  );
}
