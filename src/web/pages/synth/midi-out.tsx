import type { JSX } from 'preact';
import { controllerValueOf, LENGTH_CONTROLLER, notesOf, VELOCITY } from '../../../synth/midi.ts';
import { GATE_MS } from '../../../synth/signals.ts';
import { warn } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';

const [NOTE_OFF, NOTE_ON, CONTROL] = [0x80, 0x90, 0xb0];

export function sendStep(output: MIDIOutput, events: number, length: number): void {
  if (output.state === 'disconnected') return;
  output.send([CONTROL, LENGTH_CONTROLLER, controllerValueOf(length)]);
  for (const note of notesOf(events)) {
    output.send([NOTE_ON, note, VELOCITY]);
    output.send([NOTE_OFF, note, 0], performance.now() + GATE_MS);
  }
}

export interface MidiPorts {
  readonly outputs: readonly MIDIOutput[];
  readonly chosen?: MIDIOutput;
}

interface MidiOutProps extends MidiPorts {
  readonly onChange: (ports: MidiPorts) => void;
}

/** Asks for MIDI only when someone wants it, and then lets them choose a device. */
export function MidiOut({ outputs, chosen, onChange }: MidiOutProps): JSX.Element {
  async function connect(): Promise<void> {
    if (!navigator.requestMIDIAccess) {
      warn(
        'This browser has no Web MIDI. Use Chrome, Edge or Firefox, or write a file with "serpentry synth --midi".',
      );
      return;
    }
    const access = await navigator.requestMIDIAccess().catch(() => null);
    const found = [...(access?.outputs.values() ?? [])];
    if (!access)
      warn("MIDI was not allowed. Allow it in the browser's settings for this site, then try again.");
    else if (found.length === 0)
      warn('No MIDI device was found. Connect one, or start a virtual port, then try again.');
    onChange({ outputs: found, chosen: found[0] });
  }

  if (outputs.length === 0)
    return (
      <Button disabled={!isSecureContext} onClick={connect}>
        MIDI out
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
