import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { createRules } from '../../../engine/rules/parse.ts';
import { directionOf } from '../../../learn/actions.ts';
import { Demo } from '../../../play/match/demo.ts';
import { Board } from '../../board/board.tsx';
import type { Scene } from '../../board/paint/scene.ts';
import { prefersStill } from '../../services/media.ts';
import { IconButton, PlayButton } from '../../ui/button.tsx';
import { Figure } from '../../ui/game/hud.tsx';
import { PaceSlider } from '../../ui/game/pace-slider.tsx';
import { shown } from './lab.ts';
import { Outputs, Senses } from './thought.tsx';

const RULES = createRules('neuro');

/** The current network playing, and what it sees and answers before each move. */
export function Inspector(): JSX.Element {
  const { name, model } = shown.value;
  const demo = useMemo(
    () => Object.assign(new Demo(RULES, shown.value.model), { playing: !prefersStill.value }),
    [],
  );
  useLayoutEffect(() => demo.restart(), [name, demo]);
  const [, redraw] = useState('');
  if (demo.model !== model) demo.model = model;
  const thought = demo.think();

  function nextScene(now: number): Scene {
    demo.tick(now);
    const { position, progress } = demo;
    redraw(`${demo.playing} ${demo.pace.label} ${position.steps} ${position.prize.cell}`);
    return {
      position,
      progress,
      speedFactor: demo.playing ? demo.pace.multiple : 1,
      intentOf: () => directionOf(position.snakes[0].heading, demo.think().action),
    };
  }

  function setPlaying(playing: boolean): void {
    demo.playing = playing;
  }

  function step(): void {
    setPlaying(false);
    demo.step();
  }

  return (
    <section class="panel lab-inspector" aria-label="The network at play">
      <div class="row">
        <h2 class="grow">
          {name} <span class="quiet">{demo.lastScore !== undefined && `last game ${demo.lastScore}`}</span>
        </h2>
        <Figure label="Score">{demo.position.snakes[0].score}</Figure>
        <div class="row unbroken lab-transport">
          <PlayButton isPlaying={demo.playing} onClick={() => setPlaying(!demo.playing)} />
          <IconButton icon="step" label="One step" onClick={step} />
          <IconButton icon="first" label="New game" onClick={() => demo.restart()} />
          <PaceSlider pace={demo.pace} />
        </div>
      </div>
      <div class="lab-board">
        <Board size={RULES.size} scene={nextScene} />
      </div>
      <div class="thought">
        <Senses name={model.senses} values={thought.senses} />
        <Outputs thought={thought} />
      </div>
    </section>
  );
}
