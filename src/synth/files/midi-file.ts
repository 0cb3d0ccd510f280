import midi, { type MidiEvent } from 'midi-file';
import { controllerValueOf, LENGTH_CONTROLLER, notesOf, VELOCITY } from '../midi.ts';
import type { PlayedStep } from '../render.ts';
import { GATE_MS, STEPS_A_BEAT } from '../signals.ts';

const TICKS_A_STEP = 120;

/** A standard MIDI file, whose tempo follows the steps so that each is a sixteenth note. */
export function makeMidiFile(steps: Iterable<PlayedStep>, midiChannel: number): Uint8Array<ArrayBuffer> {
  const channel = midiChannel - 1;
  const track: MidiEvent[] = [];
  let [now, time, tempo, value] = [0, 0, 0, -1];
  const deltaTo = (later: number): number => {
    const delta = later - now;
    now = later;
    return delta;
  };

  for (const { events, length, milliseconds } of steps) {
    const microsecondsPerBeat = Math.round(1000 * milliseconds * STEPS_A_BEAT);
    if (microsecondsPerBeat !== tempo) {
      tempo = microsecondsPerBeat;
      track.push({ deltaTime: deltaTo(time), meta: true, type: 'setTempo', microsecondsPerBeat });
    }
    if (controllerValueOf(length) !== value) {
      value = controllerValueOf(length);
      track.push({
        deltaTime: deltaTo(time),
        type: 'controller',
        channel,
        controllerType: LENGTH_CONTROLLER,
        value,
      });
    }
    const notes = notesOf(events);
    const end = time + Math.round((TICKS_A_STEP * GATE_MS) / milliseconds);
    for (const noteNumber of notes)
      track.push({ deltaTime: deltaTo(time), type: 'noteOn', channel, noteNumber, velocity: VELOCITY });
    for (const noteNumber of notes)
      track.push({ deltaTime: deltaTo(end), type: 'noteOff', channel, noteNumber, velocity: 0 });
    time += TICKS_A_STEP;
  }
  track.push({ deltaTime: 0, meta: true, type: 'endOfTrack' });
  const header = { format: 0, numTracks: 1, ticksPerBeat: TICKS_A_STEP * STEPS_A_BEAT } as const;
  return Uint8Array.from(midi.writeMidi({ header, tracks: [track] }));
}
