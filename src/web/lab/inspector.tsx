import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { createRules } from '../../engine/setup.ts';
import { directionOf } from '../../learn/actions.ts';
import { Demo } from '../../play/demo.ts';
import { Board } from '../board/board.tsx';
import type { Scene } from '../board/scene.ts';
import { prefersStill } from '../services/media.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Figure } from '../ui/hud.tsx';
import { shown } from './lab.ts';
import { Outputs, Senses } from './thought.tsx';

const RULES = createRules('neuro');
const SPEEDS = [2, 10, 40, 200, 1000, 5000];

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
    redraw(`${demo.playing} ${position.steps} ${position.prize.cell}`);
    return {
      position,
      progress,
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
        <div class="row">
          <IconButton
            icon={demo.playing ? 'pause' : 'play'}
            label={demo.playing ? 'Pause' : 'Play'}
            onClick={() => setPlaying(!demo.playing)}
          />
          <Button icon="right" onClick={step}>
            Step
          </Button>
          <IconButton icon="turnOver" label="New game" onClick={() => demo.restart()} />
          <select
            aria-label="Steps a second"
            value={demo.stepsPerSecond}
            onChange={({ currentTarget }) => {
              demo.stepsPerSecond = +currentTarget.value;
            }}
          >
            {SPEEDS.map((speed) => (
              <option key={speed} value={speed}>
                {speed}/s
              </option>
            ))}
          </select>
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
