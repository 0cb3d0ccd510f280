import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { freshSeed } from '../../../play/setup.ts';
import { PANELS, type PanelName } from '../../../synth/rack/panels.ts';
import { makePatch, makePatchLink, OPENING_PATCH, type Patch } from '../../../synth/rack/patch.ts';
import { GameReplica } from '../../audio/module/game-replica.ts';
import { useDroppedFile } from '../../services/drop.ts';
import { download } from '../../services/files.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { loadRoster, roster } from '../../services/roster.ts';
import type { PageProps } from '../../services/router.ts';
import { linkTo } from '../../services/router.ts';
import { settings } from '../../services/storage.ts';
import { warnOf } from '../../services/toasts.ts';
import { Button, FileButton } from '../../ui/button.tsx';
import { BotSelect } from '../../ui/forms/bot-select.tsx';
import { PlainHttpNotice } from '../../ui/plain-http.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { PatchBay } from './cables.tsx';
import { Card } from './card.tsx';
import { MidiOut, sendStep } from './midi-out.tsx';
import { ModulePanel } from './module-panel.tsx';
import type { OpenPatch } from './open-patch.ts';
import { PatchChooser } from './patch-list.tsx';
import { edit, openFile, openFirst, openPatch } from './patches.ts';
import { SynthAudio } from './synth-audio.ts';
import './synth.css';

const MODULES = (Object.keys(PANELS) as PanelName[]).filter((name) => name !== 'snake');

export default function SynthPage({ query }: PageProps): JSX.Element | null {
  const [isReady, setReady] = useState(false);
  // Until the models are here, a patch's bot would seem to be missing.
  useEffect(() => void Promise.all([openFirst(query), loadRoster()]).then(() => setReady(true)), [query]);
  return isReady && openPatch.value ? <Synth opened={openPatch.value} /> : null;
}

function Synth({ opened }: { opened: OpenPatch }): JSX.Element {
  const { name: patchName, patch, isHeld } = useLive(opened);
  const replica = useLive(useMemo(() => new GameReplica(freshSeed()), []));
  const midi = useRef<MIDIOutput>(null);
  const starting = useRef<Promise<SynthAudio>>(undefined);
  const [audio, setAudio] = useState<SynthAudio>();
  const { muted } = settings.value;
  const isSounding = audio?.context.state === 'running';
  // A link may name a model that only its sender has.
  const bot = roster.value.some(({ name }) => name === patch.bot) ? patch.bot : OPENING_PATCH.bot;
  const onChange = (next: Patch): void => void edit(opened, opened.change(next));
  const onFile = (file: File): void => void openFile(file).catch(warnOf);
  const save = (): void => download(`${patchName}.json`, makePatch(patch), 'application/json');

  replica.onChange = (events) => {
    if (midi.current) sendStep(midi.current, events, replica.game.position.snakes[0].length);
    markChanged(replica);
  };
  useDroppedFile('synth', onFile);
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
    started.context.onstatechange = () => markChanged(replica);
    await (isSounding ? started.context.suspend() : started.context.resume());
  }

  function record(): void {
    audio?.toggleRecording();
    markChanged(replica);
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
          value={patch.bot}
          textOf={({ name }) => name}
          onChoose={(name) => onChange({ ...patch, bot: name })}
        >
          {bot !== patch.bot && <option value={patch.bot}>{patch.bot} (missing)</option>}
        </BotSelect>
        <Button disabled={!audio} pressed={audio?.isRecording} onClick={record}>
          {audio?.isRecording ? 'Stop and save' : 'Record'}
        </Button>
        <MidiOut chosen={midi} />
        <PatchChooser opened={opened} />
        <Button compact icon="download" onClick={save}>
          Download
        </Button>
        <FileButton compact onFile={onFile}>
          Open
        </FileButton>
        <ShareButton
          makeLink={() => linkTo('synth', makePatchLink({ name: patchName, patch }))}
          promise="This link carries the whole patch."
        />
      </div>
      {isHeld && (
        <div class="notice row" role="alert">
          <p class="grow">This patch is not kept: storage refused it, so it is lost when this tab closes.</p>
          <Button primary icon="download" onClick={save}>
            Download it
          </Button>
        </div>
      )}
      {bot !== patch.bot && (
        <p class="notice" role="alert">
          This patch is played by “{patch.bot}”, which is not in this browser, so {bot} plays for now. Open
          that model's file in the Lab, or choose another bot.
        </p>
      )}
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
