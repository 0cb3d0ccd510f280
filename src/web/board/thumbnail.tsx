import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Cell } from '../../engine/board/grid.ts';
import type { GameMap } from '../../engine/maps/map.ts';
import { analyseMap } from '../../play/editor/analysis.ts';
import { palette } from '../services/media.ts';
import { paintMap } from './paint/map.ts';

const PIXELS = 560;

/** `starts`, by seat, take the place of those that a battle would have. */
export function Thumbnail({ map, starts }: { map: GameMap; starts?: Cell[] }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const scale = Math.ceil(PIXELS / Math.max(map.width, map.height));
  const colours = palette.value;
  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d');
    if (context) paintMap(context, map, { ...analyseMap(map), ...(starts && { starts }) }, scale, colours);
  }, [map, starts, scale, colours]);
  return <canvas ref={canvas} class="thumbnail" width={map.width * scale} height={map.height * scale} />;
}
