import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { GameMap } from '../../engine/maps/map.ts';
import { analyseMap } from '../../play/editor/analysis.ts';
import { palette } from '../services/media.ts';
import { paintMap } from './paint/map.ts';

const PIXELS = 560;

export function Thumbnail({ map }: { map: GameMap }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = Math.ceil(PIXELS / Math.max(map.width, map.height));
  const colours = palette.value;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context) paintMap(context, map, analyseMap(map), scale, colours);
  }, [map, scale, colours]);
  return <canvas ref={canvas} class="thumbnail" width={map.width * scale} height={map.height * scale} />;
}
