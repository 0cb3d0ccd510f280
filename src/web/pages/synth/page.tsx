import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { freshSeed } from '../../../play/setup.ts';
import { PANELS, type PanelName } from '../../../synth/rack/panels.ts';
import {
  makePatch,
  makePatchLink,
  OPENING_PATCH,
  PATCH,
  type Patch,
  parsePatch,
  parsePatchLink,
} from '../../../synth/rack/patch.ts';
import { GameReplica } from '../../audio/module/game-replica.ts';
import { useDroppedFile } from '../../services/drop.ts';
import { download, readFile } from '../../services/files.ts';
import { loadRoster, roster } from '../../services/roster.ts';
import type { PageProps } from '../../services/router.ts';
import { forgetQuery, linkTo } from '../../services/router.ts';
import { settings, storage } from '../../services/storage.ts';
import { offer, warnOf } from '../../services/toasts.ts';
import { Button, FileButton } from '../../ui/button.tsx';
import { BotSelect } from '../../ui/forms/bot-select.tsx';
import { PlainHttpNotice } from '../../ui/plain-http.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { PatchBay } from './cables.tsx';
import { Card } from './card.tsx';
import { MidiOut, sendStep } from './midi-out.tsx';
import { ModulePanel } from './module-panel.tsx';
import { SynthAudio } from './synth-audio.ts';
import './synth.css';

const MODULES = (Object.keys(PANELS) as PanelName[]).filter((name) => name !== 'snake');

/** A link's patch or, without a sound one, the person's own. */
async function firstPatch(query: string): Promise<Patch> {
  try {
    if (query) return parsePatchLink(query);
  } catch (error) {
    warnOf(error, 'This link cannot be opened: ');
  }
  return storage.load(PATCH);
}

export default function SynthPage({ query }: PageProps): JSX.Element | null {
  const [patch, setPatch] = useState<Patch>();
  useEffect(() => void firstPatch(query).then(setPatch), [query]);

  function change(next: Patch): void {
    setPatch(next);
    forgetQuery();
    void storage.update(PATCH, () => next);
  }
  return patch ? <Synth patch={patch} onChange={change} /> : null;
}

function Synth({ patch, onChange }: { patch: Patch; onChange: (patch: Patch) => void }): JSX.Element {
  const replica = useMemo(() => new GameReplica(freshSeed()), []);
  const midi = useRef<MIDIOutput>(null);
  const starting = useRef<Promise<SynthAudio>>(undefined);
  const [audio, setAudio] = useState<SynthAudio>();
  const [, redraw] = useState({});
  const { muted } = settings.value;
  const isSounding = audio?.context.state === 'running';
  // A link may name a model that only its sender has.
  const bot = roster.value.some(({ name }) => name === patch.bot) ? patch.bot : OPENING_PATCH.bot;
  const openFile = (file: File): void => void readFile(file, parsePatch).then(onChange, warnOf);

  replica.onChange = (events) => {
    if (midi.current) sendStep(midi.current, events, replica.game.position.snakes[0].length);
    redraw({});
  };
  useDroppedFile('synth', openFile);
  useEffect(() => void loadRoster(), []);
  useEffect(() => {
    const knobs = muted ? { ...patch.knobs, 'speakers.volume': 0 } : patch.knobs;
    audio?.apply({ ...patch, bot, knobs });
  }, [audio, patch, bot, muted]);
  useEffect(
    () => () =>
      void starting.current?.then(
        (started) => started.close(),
        () => {},
      ),
    [],
  );

  async function toggleSound(): Promise<void> {
    starting.current ??= SynthAudio.start(replica, patch);
    const started = await starting.current;
    setAudio(started);
    started.context.onstatechange = () => redraw({});
    await (isSounding ? started.context.suspend() : started.context.resume());
  }

  function openOpeningPatch(): void {
    onChange(OPENING_PATCH);
    offer('This is the opening patch.', 'Undo', () => onChange(patch));
  }

  function record(): void {
    audio?.toggleRecording();
    redraw({});
  }

  return (
    <div class="sheet synth">
      <div class="toolbar">
        <Button
          primary={!isSounding}
          disabled={!isSecureContext}
          icon={isSounding ? 'pause' : 'play'}
          onClick={() => void toggleSound().catch(warnOf)}
        >
          {isSounding ? 'Pause' : 'Start sound'}
        </Button>
        <BotSelect
          label="Bot"
          value={bot}
          textOf={({ name }) => name}
          onChoose={(name) => onChange({ ...patch, bot: name })}
        />
        <Button disabled={!audio} pressed={audio?.isRecording} onClick={record}>
          {audio?.isRecording ? 'Stop and save' : 'Record'}
        </Button>
        <MidiOut chosen={midi} />
        <Button
          compact
          icon="download"
          onClick={() => download('patch.json', makePatch(patch), 'application/json')}
        >
          Download
        </Button>
        <FileButton compact onFile={openFile}>
          Open
        </FileButton>
        <ShareButton
          makeLink={() => linkTo('synth', makePatchLink(patch))}
          promise="This link carries the whole patch."
        />
        <Button compact icon="undo" onClick={openOpeningPatch}>
          Opening patch
        </Button>
      </div>
      <PlainHttpNotice withheld="the audio worklet that makes its sound, and MIDI" />
      <p class="quiet" role="status" hidden={!isSecureContext}>
        {muted && 'Sound is muted; the speaker at the top right turns it on. '}
        {isSounding
          ? 'Drag between two jacks, or click one and then the other, to plug or unplug a cable. Double-click or Delete empties a jack.'
          : 'Browsers keep silent until you ask. Press Start sound, and the snake sets off.'}
      </p>
      <PatchBay patch={patch} onChange={onChange}>
        {(jacks) => (
          <>
            <Card replica={replica} patch={patch} jacks={jacks} onChange={onChange} />
            <div class="modules">
              {MODULES.map((name) => (
                <ModulePanel
                  key={name}
                  name={name}
                  patch={patch}
                  jacks={jacks}
                  video={replica.canvas}
                  scope={audio?.scope}
                  onChange={onChange}
                />
              ))}
            </div>
          </>
        )}
      </PatchBay>
    </div>
  );
}
