import type { JSX } from 'preact';
import { DIRECTION_NAMES } from '../../../engine/board/direction.ts';
import { bindKey, type Keys, keyLabel, SOLO_KEYS, unbindKey } from '../../../play/input/keys.ts';
import { settings } from '../../services/storage.ts';
import { Button, Icon } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { GamepadBindings } from '../../ui/forms/gamepad-bindings.tsx';
import { BoundKey, KeyButton } from '../../ui/forms/key-button.tsx';

export function KeysDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const keys = settings.value.soloKeys;
  const setKeys = (soloKeys: Keys): void => settings.change((old) => ({ ...old, soloKeys }));
  return (
    <Dialog title="Keys" onClose={onClose}>
      {DIRECTION_NAMES.map((direction) => (
        <div key={direction} class="row">
          <span class="key-name">{direction}</span>
          {keys[direction].map((code) => (
            <BoundKey
              key={code}
              name={keyLabel(code)}
              action={direction}
              onRemove={() => setKeys(unbindKey(keys, code))}
            />
          ))}
          <KeyButton
            label={`Add a key for ${direction}`}
            onKey={(code) => setKeys(bindKey(keys, direction, code))}
          >
            <Icon name="plus" />
          </KeyButton>
        </div>
      ))}
      <p class="quiet">
        <kbd>P</kbd> pauses and <kbd>Enter</kbd> plays again. Keys go by their place, and are named as on a US
        keyboard.
      </p>
      <div class="row">
        <Button onClick={() => setKeys(SOLO_KEYS)}>Reset</Button>
      </div>
      <GamepadBindings />
    </Dialog>
  );
}
