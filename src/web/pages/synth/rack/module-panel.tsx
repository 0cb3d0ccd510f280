import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { PANELS, type Panel, type PanelName, VIDEO_INPUT } from '../../../../synth/rack/panels.ts';
import { knobOf, type Patch } from '../../../../synth/rack/patch.ts';
import { TICK_MS } from '../../../../synth/ranges.ts';
import { STEPS_A_BEAT } from '../../../../synth/signals.ts';
import { CRT_SIZE } from '../../../../views/crt.ts';
import { useFrames } from '../../../services/hooks.ts';
import type { Jacks } from './cables.tsx';
import { Dial } from './knob.tsx';

/** A step is a sixteenth note. The same sum turns a tick into a tempo and a tempo into a tick. */
const flip = (tickOrTempo: number): number => 60_000 / STEPS_A_BEAT / tickOrTempo;

const TEMPO = { min: flip(TICK_MS.max), max: flip(TICK_MS.min), initial: 120, unit: 'BPM' };

interface ModulePanelProps {
  readonly name: PanelName;
  readonly patch: Patch;
  readonly jacks: Jacks;
  readonly video: HTMLCanvasElement;
  readonly scope: AnalyserNode | undefined;
  readonly onChange: (patch: Patch) => void;
}

export function ModulePanel({ name, patch, jacks, video, scope, onChange }: ModulePanelProps): JSX.Element {
  const { title, knobs, inputs, outputs }: Panel = PANELS[name];
  const hasVideo = patch.cables.some(([, input]) => input === VIDEO_INPUT);
  return (
    <section class="module" data-module={name} aria-label={title}>
      <h2>{title}</h2>
      <div class="controls">
        {name === 'snake' && (
          <Dial
            of={title}
            name="tick"
            knob={{ ...TICK_MS, unit: 'ms' }}
            value={patch.tick}
            onTurn={(tick) => onChange({ ...patch, tick })}
          />
        )}
        {name === 'clock' && (
          <Dial
            of={title}
            name="tempo"
            knob={TEMPO}
            value={Math.round(flip(patch.tick))}
            onTurn={(tempo) => onChange({ ...patch, tick: flip(tempo) })}
          />
        )}
        {name === 'scope' && <SmallScreen paint={(context) => paintWave(context, scope)} />}
        {name === 'monitor' && (
          <SmallScreen paint={(context) => hasVideo && context.drawImage(video, 0, 0)} />
        )}
        {Object.entries(knobs).map(([own, knob]) => {
          const id = `${name}.${own}`;
          const turn = (value: number): void =>
            onChange({ ...patch, knobs: { ...patch.knobs, [id]: value } });
          return <Dial key={id} of={title} name={own} knob={knob} value={knobOf(patch, id)} onTurn={turn} />;
        })}
      </div>
      <div class="controls sockets">
        {jacks(name, 'input', inputs)}
        {jacks(name, 'output', outputs)}
      </div>
    </section>
  );
}

function SmallScreen({ paint }: { paint: (context: CanvasRenderingContext2D) => void }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  useFrames(() => {
    const context = canvas.current?.getContext('2d');
    context?.clearRect(0, 0, CRT_SIZE.width, CRT_SIZE.height);
    if (context) paint(context);
  });
  return <canvas ref={canvas} class="small-screen" {...CRT_SIZE} />;
}

const wave = new Float32Array(2048);

function paintWave(context: CanvasRenderingContext2D, scope: AnalyserNode | undefined): void {
  const { width, height } = CRT_SIZE;
  scope?.getFloatTimeDomainData(wave);
  // Starting at a rising edge holds a steady note still.
  const start = Math.max(
    0,
    wave.subarray(0, 1024).findIndex((sample, index) => sample > 0 && wave[index - 1] <= 0),
  );
  context.strokeStyle = '#c0ff80';
  context.lineWidth = 4;
  context.beginPath();
  for (let x = 0; x < width; x++) context.lineTo(x, (height / 2) * (1 - 0.95 * wave[start + 3 * x]));
  context.stroke();
}
