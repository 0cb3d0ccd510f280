import midi, { type MidiEvent } from 'midi-file';
import { controllerValueOf, LENGTH_CONTROLLER, notesOf, VELOCITY } from '../midi.ts';
import { autoGame, stepsIn, type Take } from '../render.ts';
import { GATE_MS, STEPS_A_BEAT } from '../signals.ts';

const TICKS_A_STEP = 120;

/** A take as a standard MIDI file, at the tempo that makes each step a sixteenth note. */
export function makeMidiFile(take: Take): Uint8Array {
  const game = autoGame(take);
  const gateTicks = Math.round((TICKS_A_STEP * GATE_MS) / take.tick);
  const microsecondsPerBeat = Math.round(1000 * take.tick * STEPS_A_BEAT);
  const track: MidiEvent[] = [{ deltaTime: 0, meta: true, type: 'setTempo', microsecondsPerBeat }];
  let now = 0;
  const deltaTo = (time: number): number => {
    const delta = time - now;
    now = time;
    return delta;
  };

  for (let step = 0, value = -1; step <= stepsIn(take); step++) {
    const time = step * TICKS_A_STEP;
    const notes = step === 0 ? [] : notesOf(game.step());
    if (controllerValueOf(game.length) !== value) {
      value = controllerValueOf(game.length);
      track.push({
        deltaTime: deltaTo(time),
        type: 'controller',
        channel: 0,
        controllerType: LENGTH_CONTROLLER,
        value,
      });
    }
    for (const noteNumber of notes)
      track.push({ deltaTime: deltaTo(time), type: 'noteOn', channel: 0, noteNumber, velocity: VELOCITY });
    for (const noteNumber of notes)
      track.push({
        deltaTime: deltaTo(time + gateTicks),
        type: 'noteOff',
        channel: 0,
        noteNumber,
        velocity: 0,
      });
  }
  track.push({ deltaTime: 0, meta: true, type: 'endOfTrack' });
  const header = { format: 0, numTracks: 1, ticksPerBeat: TICKS_A_STEP * STEPS_A_BEAT } as const;
  return Uint8Array.from(midi.writeMidi({ header, tracks: [track] }));
}
