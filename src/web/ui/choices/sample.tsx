import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { ModeChoice } from '../../../play/choices/modes.ts';
import { isSpent, sampleMatch } from '../../../play/choices/samples.ts';
import { Painter } from '../../board/paint/painter.ts';
import { useFrames } from '../../services/hooks.ts';
import { prefersStill } from '../../services/media.ts';
import { dress as chosen, type Dress } from '../../services/stored/looks.ts';

const CELL_PIXELS = 20;

/** A small picture of a real game, which a bot plays. Where motion is unwanted it stands still. */
export function Sample({ mode, dress = chosen.value }: { mode?: ModeChoice; dress?: Dress }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const shown = useMemo(() => ({ match: sampleMatch(mode, 1), painter: new Painter() }), [mode]);
  const painted = useRef<Dress>(undefined);

  useFrames((now) => {
    const element = canvas.current;
    if (!element) return;
    const { top, bottom } = element.getBoundingClientRect();
    const moves = !prefersStill.value && bottom > 0 && top < innerHeight;
    if (!moves && painted.current === dress) return;
    if (moves && isSpent(shown.match)) shown.match = sampleMatch(mode, shown.match.round.seed + 1);
    if (moves) shown.match.tick(now);
    const { position, progress } = shown.match;
    shown.painter.paint(
      element,
      Math.ceil(CELL_PIXELS * devicePixelRatio),
      { position, progress, dress },
      now,
    );
    painted.current = dress;
  });
  return <canvas ref={canvas} class="sample" />;
}
