import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { directionOf } from '../../../learn/actions.ts';
import { Demo } from '../../../play/watch/demo.ts';
import { Board } from '../../board/board.tsx';
import type { Scene } from '../../board/paint/scene.ts';
import { markChanged, useLive } from '../../services/live.ts';
import { prefersStill } from '../../services/media.ts';
import { IconButton, PlayButton } from '../../ui/button.tsx';
import { Figure } from '../../ui/game/hud.tsx';
import { sceneOf } from '../../ui/game/match-scene.ts';
import { PaceSlider } from '../../ui/game/pace-slider.tsx';
import { Outputs, Senses } from './inference.tsx';
import { shown } from './lab.ts';

/** The current network playing, and what it sees and answers before each move. */
export function Inspector(): JSX.Element {
  const { name, model } = shown.value;
  const demo = useMemo(
    () => Object.assign(new Demo(shown.value.model), { playing: !prefersStill.value }),
    [],
  );
  const match = useLive(demo.match);
  useLayoutEffect(() => demo.restart(), [name, demo]);
  if (demo.model !== model) demo.model = model;
  const inference = useLive(demo).infer();

  function nextScene(now: number): Scene {
    demo.tick(now);
    markChanged(demo, demo.playing);
    return {
      ...sceneOf(match),
      intentOf: () => directionOf(match.position.snakes[0].heading, demo.infer().action),
    };
  }

  function togglePlaying(): void {
    demo.playing = !demo.playing;
  }

  return (
    <section class="panel lab-inspector" aria-label="The network at play">
      <div class="row">
        <h2 class="grow">
          {name} <span class="quiet">{demo.lastScore !== undefined && `last game ${demo.lastScore}`}</span>
        </h2>
        <Figure label="Score">{match.position.snakes[0].score}</Figure>
        <div class="row unbroken lab-transport">
          <PlayButton isPlaying={demo.playing} onClick={togglePlaying} />
          <IconButton icon="step" label="One step" onClick={() => demo.step()} />
          <IconButton icon="first" label="New game" onClick={() => demo.restart()} />
          <PaceSlider pace={match.pace} />
        </div>
      </div>
      <div class="lab-board">
        <Board size={match.position.rules.size} scene={nextScene} />
      </div>
      <div class="thought">
        <Senses name={model.senses} values={inference.senses} />
        <Outputs inference={inference} />
      </div>
    </section>
  );
}
