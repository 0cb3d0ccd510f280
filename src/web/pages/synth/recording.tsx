import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { minutesAndSeconds } from '../../../play/words.ts';
import { MAX_RECORDING_MINUTES, Recording } from '../../../synth/files/recording.ts';
import { download } from '../../services/files.ts';
import { useLatest, useWindowEvent } from '../../services/hooks.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { offer, warn } from '../../services/toasts.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import type { OpenPatch } from './patches/open-patch.ts';
import type { SynthAudio } from './synth-audio.ts';

/** The recording that is being made, or else the last. Its files take the open patch's name and MIDI channel. */
class RecordingSession {
  recording: Recording | undefined;
  #audio: SynthAudio | undefined;
  readonly #opened: { readonly current: OpenPatch };

  constructor(opened: { readonly current: OpenPatch }) {
    this.#opened = opened;
  }

  get isRecording(): boolean {
    return this.#audio !== undefined;
  }

  start(audio: SynthAudio): void {
    if (this.isRecording) return;
    const recording = new Recording(audio.context.sampleRate);
    this.recording = recording;
    this.#audio = audio;
    audio.record((piece) => {
      recording.add(piece);
      markChanged(this, Math.floor(recording.seconds));
      if (!recording.isFull) return;
      this.stop();
      warn(`The recording has stopped and been saved, as ${MAX_RECORDING_MINUTES} minutes is the most.`);
    });
    markChanged(this);
  }

  /** Saves the sound at once, so that it cannot be lost. */
  stop(): void {
    if (!this.#audio) return;
    this.#audio.record();
    this.#audio = undefined;
    if (this.recording?.seconds === 0) {
      this.recording = undefined;
      warn('Nothing was recorded: a recording starts on a beat, while the sound runs.');
    }
    this.saveWav();
    markChanged(this);
  }

  forget(): void {
    this.recording = undefined;
    markChanged(this);
  }

  saveWav(): void {
    if (this.recording)
      download(`${this.#opened.current.name}.wav`, new Blob(this.recording.toWav()), 'audio/wav');
  }

  saveMidi(): void {
    const { name, patch } = this.#opened.current;
    if (this.recording) download(`${name}.mid`, this.recording.toMidi(patch.midiChannel), 'audio/midi');
  }
}

/** Leaving the page saves a recording that is under way, and closing the tab asks first. */
export function useRecordingSession(opened: OpenPatch): RecordingSession {
  const latest = useLatest(opened);
  const session = useMemo(() => new RecordingSession(latest), [latest]);
  useWindowEvent('beforeunload', (event) => session.isRecording && event.preventDefault());
  useEffect(
    () => () => {
      if (!session.isRecording) return;
      session.stop();
      if (session.recording)
        offer('Your recording was saved as WAV.', 'Save MIDI too', () => session.saveMidi());
    },
    [session],
  );
  return session;
}

/** It takes the place of the patching hint, which stays in view while the rack scrolls. */
export function RecordingBar({
  session,
  isSounding,
}: {
  session: RecordingSession;
  isSounding: boolean;
}): JSX.Element | null {
  const { recording, isRecording } = useLive(session);
  if (!recording) return null;
  const time = minutesAndSeconds(Math.floor(recording.seconds));
  return isRecording ? (
    <div class="row recording">
      <p class="grow">
        {isSounding ? 'Recording' : 'Paused at'} {time}
      </p>
      <Button primary onClick={() => session.stop()}>
        Stop and save
      </Button>
    </div>
  ) : (
    <div class="row recording">
      <IconButton icon="close" label="Put the recording away" onClick={() => session.forget()} />
      <p class="grow">Saved {time}</p>
      <Button onClick={() => session.saveWav()}>WAV</Button>
      <Button onClick={() => session.saveMidi()}>MIDI</Button>
    </div>
  );
}
