import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PAD_ACTIONS, type PadAction } from '../../../play/input/gamepad.ts';
import { bindInput, listenForInput, unbindInput } from '../../../play/input/rebind-gamepad.ts';
import { useFrames } from '../../services/hooks.ts';
import { type ConnectedPad, connectedPads, rebindPad } from '../../services/input/gamepads.ts';
import { Button, Icon } from '../button.tsx';
import { BoundKey } from './key-button.tsx';
import './gamepad-bindings.css';

interface Listening {
  readonly action: PadAction;
  readonly poll: ReturnType<typeof listenForInput>;
}

const summarise = (pads: readonly ConnectedPad[]): string =>
  JSON.stringify(pads.map(({ id, bindings }) => [id, bindings]));

/** What each connected gamepad's buttons, axes and hat do, to be changed. */
export function GamepadBindings(): JSX.Element {
  const [pads, setPads] = useState(connectedPads);
  useFrames(() => summarise(connectedPads()) !== summarise(pads) && setPads(connectedPads()));
  if (pads.length === 0) return <p class="quiet">To set up a gamepad, press one of its buttons.</p>;
  return (
    <>
      {pads.map((pad, index) => (
        <PadSection key={`${index} ${pad.id}`} pad={pad} name={`Gamepad ${index + 1}`} />
      ))}
    </>
  );
}

function PadSection({ pad, name }: { pad: ConnectedPad; name: string }): JSX.Element {
  const { id, decoder, bindings } = pad;
  const [listening, setListening] = useState<Listening>();
  useFrames((now) => {
    const input = listening?.poll(decoder.inputs, now);
    if (!listening || !input) return;
    rebindPad(id, bindInput(bindings, listening.action, input));
    setListening(undefined);
  });

  function addButton(action: PadAction): JSX.Element {
    const prompt = listening?.action === action ? 'Press and let go…' : '';
    return (
      <button
        type="button"
        class={prompt ? 'key listening' : 'key'}
        aria-label={prompt || `Add a button for ${action}`}
        onClick={() => setListening(prompt ? undefined : { action, poll: listenForInput(decoder.inputs) })}
        onBlur={() => prompt && setListening(undefined)}
      >
        {prompt || <Icon name="plus" />}
      </button>
    );
  }

  return (
    <section class="gamepad-bindings" aria-label={name}>
      <h3>
        {name} <small class="quiet">{id}</small>
      </h3>
      {PAD_ACTIONS.map((action) => (
        <div key={action} class="row">
          <span class="key-name">{action}</span>
          {bindings[action].map((input) => (
            <BoundKey
              key={input}
              name={input}
              action={action}
              onRemove={() => rebindPad(id, unbindInput(bindings, input))}
            />
          ))}
          {addButton(action)}
        </div>
      ))}
      <div class="row">
        <Button onClick={() => rebindPad(id)}>Reset {name.toLowerCase()}</Button>
      </div>
    </section>
  );
}
