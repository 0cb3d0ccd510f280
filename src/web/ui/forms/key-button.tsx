import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { isBindable } from '../../../play/input/keys.ts';
import { Icon } from '../button.tsx';

interface KeyButtonProps {
  readonly label: string;
  readonly hasClash?: boolean;
  readonly onKey: (code: string) => void;
  readonly children: ComponentChildren;
}

/** Once pressed, it takes the next key. Escape, or leaving it, gives up. */
export function KeyButton({ label, hasClash, onKey, children }: KeyButtonProps): JSX.Element {
  const [prompt, setPrompt] = useState('');

  function onKeyDown(event: KeyboardEvent): void {
    if (!prompt || event.code === 'Tab') return;
    event.preventDefault();
    event.stopPropagation();
    if (isBindable(event.code)) onKey(event.code);
    setPrompt(isBindable(event.code) || event.code === 'Escape' ? '' : 'In use; another key…');
  }

  return (
    <button
      type="button"
      class={['key', prompt && 'listening', hasClash && 'clash'].filter(Boolean).join(' ')}
      aria-label={prompt || label}
      title={label}
      onClick={({ currentTarget }) => {
        // Safari gives a clicked button no focus, and so no keys.
        currentTarget.focus();
        setPrompt('Press a key…');
      }}
      onKeyDown={onKeyDown}
      onBlur={() => setPrompt('')}
    >
      {prompt || children}
    </button>
  );
}

interface BoundKeyProps {
  readonly name: string;
  readonly action: string;
  readonly onRemove: () => void;
}

/** A key, or a gamepad's input, that is bound to an action. A press removes it. */
export function BoundKey({ name, action, onRemove }: BoundKeyProps): JSX.Element {
  return (
    <button type="button" class="key" aria-label={`Remove ${name} from ${action}`} onClick={onRemove}>
      {name}
      <Icon name="close" />
    </button>
  );
}
