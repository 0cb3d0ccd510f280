import type { ComponentChildren, JSX } from 'preact';
import { useContext, useMemo, useRef } from 'preact/hooks';
import type { Size } from '../../engine/board/size.ts';
import { useFrames } from '../services/hooks.ts';
import { useFit } from './fit.ts';
import { IdleThrottle } from './idle-throttle.ts';
import { turnedSize } from './paint/brush.ts';
import { Painter } from './paint/painter.ts';
import type { Scene } from './paint/scene.ts';
import { Turned } from './turned.ts';

interface BoardProps {
  readonly size: Size;
  /** Called once for each frame of the display. */
  readonly scene: (now: number) => Scene;
  /** Shown over the board. */
  readonly children?: ComponentChildren;
}

/** A game, drawn smoothly and as large as there is room for. */
export function Board({ size, scene, children }: BoardProps): JSX.Element {
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useMemo(() => new Painter(), []);
  const throttle = useMemo(() => new IdleThrottle(), []);
  const isTurned = useContext(Turned);
  const fit = useFit(room, isTurned ? turnedSize(size) : size);
  useFrames((now) => {
    const shown = scene(now);
    const { position, progress, cheer } = shown;
    if (
      !canvas.current ||
      throttle.canSkip(now, [position, position.steps, progress, cheer, fit.scale, isTurned])
    )
      return;
    painter.paint(canvas.current, fit.scale, shown, now, isTurned);
  });

  return (
    <div ref={room} class="board-room">
      <canvas ref={canvas} class="board" style={fit.style} role="img" aria-label="The board" />
      <div class="board-overlay" style={{ height: fit.style.height }} aria-live="polite">
        {children}
      </div>
    </div>
  );
}
