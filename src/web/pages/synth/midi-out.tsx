import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { controllerValueOf, LENGTH_CONTROLLER, notesOf, VELOCITY } from '../../../synth/midi.ts';
import { GATE_MS } from '../../../synth/signals.ts';
import { warn } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';

const [NOTE_OFF, NOTE_ON, CONTROL] = [0x80, 0x90, 0xb0];

export function sendStep(output: MIDIOutput, channel: number, events: number, length: number): void {
  if (output.state === 'disconnected') return;
  output.send([CONTROL + channel - 1, LENGTH_CONTROLLER, controllerValueOf(length)]);
  for (const note of notesOf(events)) {
    output.send([NOTE_ON + channel - 1, note, VELOCITY]);
    output.send([NOTE_OFF + channel - 1, note, 0], performance.now() + GATE_MS);
  }
}

export interface MidiPorts {
  readonly outputs: readonly MIDIOutput[];
  readonly chosen?: MIDIOutput;
}

interface MidiOutProps extends MidiPorts {
  readonly onChange: (ports: MidiPorts) => void;
}

function explainRefusal({ name, message }: Error): string {
  // Firefox says the same whether it found no device, and so never asked, or was told no.
  if (/add-on/.test(message))
    return 'Firefox offers MIDI only if it finds a device. Connect one or start a virtual port, restart Firefox, and accept what it then asks, which may be an add-on.';
  return name === 'NotAllowedError' || name === 'SecurityError'
    ? "MIDI was not allowed. Allow it in the browser's settings for this site, then try again."
    : "The browser could not start this computer's MIDI system. Record still gives a MIDI file.";
}

/** Asks for MIDI only when someone wants it, and then lets them choose a device. */
export function MidiOut({ outputs, chosen, onChange }: MidiOutProps): JSX.Element {
  // Firefox takes several seconds to refuse.
  const [isAsking, setAsking] = useState(false);

  async function connect(): Promise<void> {
    if (!navigator.requestMIDIAccess) {
      warn('This browser has no Web MIDI. Use Chrome, Edge or Firefox, or press Record for a MIDI file.');
      return;
    }
    setAsking(true);
    try {
      const found = [...(await navigator.requestMIDIAccess()).outputs.values()];
      if (found.length === 0)
        warn('No MIDI device was found. Connect one, or start a virtual port, then try again.');
      onChange({ outputs: found, chosen: found[0] });
    } catch (error) {
      warn(explainRefusal(error as Error));
    }
    setAsking(false);
  }

  if (outputs.length === 0)
    return (
      <Button disabled={!isSecureContext || isAsking} onClick={connect}>
        {isAsking ? 'Asking…' : 'MIDI out'}
      </Button>
    );
  return (
    <select
      aria-label="MIDI output"
      value={chosen?.id ?? ''}
      onChange={({ currentTarget }) => onChange({ outputs, chosen: outputs[currentTarget.selectedIndex] })}
    >
      {outputs.map(({ id, name }) => (
        <option key={id} value={id}>
          {name}
        </option>
      ))}
      <option value="">No MIDI</option>
    </select>
  );
}
