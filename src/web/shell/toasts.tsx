import type { JSX } from 'preact';
import { dismiss, take, toasts } from '../services/toasts.ts';
import { Button, IconButton } from '../ui/button.tsx';

export function Toasts(): JSX.Element {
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
