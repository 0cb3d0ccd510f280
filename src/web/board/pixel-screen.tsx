import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Size } from '../../engine/grid.ts';
import type { Frame } from '../../pixels/frame.ts';
import { useFrames } from '../services/hooks.ts';
import { useFit } from './fit.ts';

interface PixelScreenProps {
  readonly label: string;
  readonly size: Size;
  /** What each value of a pixel looks like, as red, green and blue. */
  readonly colours: readonly (readonly number[])[];
  /** Called once for each frame of the display. */
  readonly frame: (now: number) => Frame;
}

/** A device's screen, pixel for pixel at a whole-number zoom. */
export function PixelScreen({ label, size, colours, frame }: PixelScreenProps): JSX.Element {
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { style } = useFit(room, size);
  useFrames((now) => {
    const image = new ImageData(size.width, size.height);
    image.data.fill(255);
    for (const [index, value] of frame(now).pixels.entries()) image.data.set(colours[value], 4 * index);
    canvas.current?.getContext('2d')?.putImageData(image, 0, 0);
  });
  return (
    <div ref={room} class="pixel-screen" style={{ aspectRatio: `${size.width} / ${size.height}` }}>
      <canvas
        ref={canvas}
        role="img"
        aria-label={label}
        width={size.width}
        height={size.height}
        style={style}
      />
    </div>
  );
}
