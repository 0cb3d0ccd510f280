import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { makeReplay, type Replay } from '../../../engine/replay/replay.ts';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { Viewer } from '../../../play/match/viewer.ts';
import { outcome, replayName } from '../../../play/words.ts';
import { Board } from '../../board/board.tsx';
import type { Scene } from '../../board/paint/scene.ts';
import { download } from '../../services/files.ts';
import { usePageKeys } from '../../services/hooks.ts';
import { playStep } from '../../services/sound.ts';
import { Button, IconButton, PlayButton } from '../../ui/button.tsx';
import { SoloFigures } from '../../ui/game/hud.tsx';
import { PaceSlider } from '../../ui/game/pace-slider.tsx';
import { Standings } from '../../ui/game/standings.tsx';

export function ReplayViewer({ replay, onBack }: { replay: Replay; onBack: () => void }): JSX.Element {
  const viewer = useMemo(() => new Viewer(replay, playStep), [replay]);
  const [, redraw] = useState('');
  const { position } = viewer;
  usePageKeys(({ code }) => viewer.pressKey(code));

  function nextScene(now: number): Scene {
    viewer.tick(now);
    redraw(`${viewer.playing} ${viewer.pace.label} ${viewer.position.steps}`);
    return { position: viewer.position, progress: viewer.progress, speedFactor: viewer.speedFactor };
  }

  return (
    <div class="screen">
      <div class="toolbar">
        <div class="row grow unbroken">
          <IconButton icon="left" label="All games" onClick={onBack} />
          <div>
            <h2>
              {RULESETS[replay.ruleset].title} <span class="quiet">seed {replay.result.seed}</span>
            </h2>
            <p class="quiet">{outcome(replay)}</p>
          </div>
        </div>
        <div class="row">
          <Button
            compact
            icon="download"
            onClick={() => download(`${replayName(replay)}.json`, makeReplay(replay), 'application/json')}
          >
            Download
          </Button>
          <GifButton replay={replay} />
        </div>
      </div>
      <div class="stage">
        <div class="hud">
          {replay.rules.mode === 'solo' ? (
            <SoloFigures position={position} />
          ) : (
            <Standings position={position} bots={replay.result.snakes.map(({ bot }) => bot)} />
          )}
        </div>
        <Board size={replay.rules.size} scene={nextScene} />
      </div>
      <Transport viewer={viewer} step={position.steps} />
    </div>
  );
}

function Transport({ viewer, step }: { viewer: Viewer; step: number }): JSX.Element {
  const last = viewer.replay.result.steps;
  const stepBy = (steps: number) => (): void => viewer.seek(viewer.position.steps + steps);
  return (
    <div class="transport">
      <input
        type="range"
        aria-label="Step"
        max={last}
        value={step}
        onInput={({ currentTarget }) => viewer.seek(currentTarget.valueAsNumber)}
      />
      <span class="quiet counter">
        {step} / {last}
      </span>
      <span class="row unbroken">
        <IconButton icon="first" label="To the start" onClick={() => viewer.seek(0)} />
        <IconButton icon="left" label="One step back" onClick={stepBy(-1)} />
        <PlayButton isPlaying={viewer.playing} onClick={() => viewer.togglePlay()} />
        <IconButton icon="right" label="One step on" onClick={stepBy(1)} />
        <IconButton icon="last" label="To the end" onClick={() => viewer.seek(last)} />
      </span>
      <PaceSlider pace={viewer.pace} />
    </div>
  );
}

function GifButton({ replay }: { replay: Replay }): JSX.Element {
  const [done, setDone] = useState<number>();

  async function save(): Promise<void> {
    setDone(0);
    try {
      const { makeGif } = await import('../../../views/gif.ts');
      const bytes = await makeGif(replay, (share) => {
        setDone(share);
        return new Promise((resolve) => setTimeout(resolve));
      });
      download(`${replayName(replay)}.gif`, bytes, 'image/gif');
    } finally {
      setDone(undefined);
    }
  }

  return (
    <Button disabled={done !== undefined} onClick={save}>
      {done === undefined ? 'GIF' : `${Math.round(done * 100)}%`}
    </Button>
  );
}
