import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { PANELS } from '../../../synth/rack/panels.ts';
import type { Patch } from '../../../synth/rack/patch.ts';
import { TICK_MS } from '../../../synth/ranges.ts';
import { CRT_SIZE } from '../../../views/crt.ts';
import type { GameReplica } from '../../audio/module/game-replica.ts';
import type { Jacks } from './cables.tsx';
import { Dial } from './knob.tsx';

interface CardProps {
  readonly replica: GameReplica;
  readonly patch: Patch;
  readonly jacks: Jacks;
  readonly onChange: (patch: Patch) => void;
}

/** The snake's own module. A click anywhere on it gives it the arrow keys. */
export function Card({ replica, patch, jacks, onChange }: CardProps): JSX.Element {
  const [zoom, setZoom] = useState(1);
  const { snakes, end } = replica.game.position;
  return (
    <section
      class="module snake"
      aria-label="Snake"
      tabIndex={-1}
      onKeyDown={(event) => replica.steer(event)}
    >
      <h2>Snake</h2>
      <div
        class="crt"
        style={{ '--width': `${CRT_SIZE.width * zoom}px` }}
        ref={(holder) => {
          if (holder && !holder.firstChild)
            holder.append(Object.assign(replica.canvas, { role: 'img', ariaLabel: 'The game' }));
        }}
      />
      <div class="controls">
        <button
          type="button"
          class="latch"
          aria-pressed={patch.auto}
          onClick={() => onChange({ ...patch, auto: !patch.auto })}
        >
          AUTO
        </button>
        <Dial
          of="Snake"
          name="tick"
          knob={{ ...TICK_MS, unit: 'ms' }}
          value={patch.tick}
          onTurn={(tick) => onChange({ ...patch, tick })}
        />
        <button type="button" class="latch" onClick={() => replica.send({ reset: true })}>
          RESET
        </button>
        <span class="readout">
          LEN {snakes[0].length}
          {end === 'crashed' && '†'}
        </span>
        <button
          type="button"
          class="latch"
          aria-label={`Zoom ${zoom}x`}
          onClick={() => setZoom((zoom % 4) + 1)}
        >
          {zoom}x
        </button>
      </div>
      {jacks('snake', 'output', PANELS.snake.outputs)}
    </section>
  );
}
