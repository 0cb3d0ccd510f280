import type { GameMap } from '../../../../engine/maps/map.ts';
import type { MapAnalysis } from '../../../../play/editor/analysis.ts';
import type { Editor } from '../../../../play/editor/editor.ts';
import type { Palette } from '../../../../views/palette.ts';
import { paintStarts } from '../../../board/paint/map.ts';
import type { Viewport } from './viewport.ts';

const ERASING_BLUE = '#2f86ff';

/** Between smaller cells, lines would hide the map. */
const MIN_GRID_PIXELS = 6;

/** A pixel for each cell. Stretching it costs the same at any zoom, however many walls there are. */
export function paintCells(map: GameMap, { sealed }: MapAnalysis, colours: Palette): HTMLCanvasElement {
  const { width, height, walls } = map;
  const layer = Object.assign(document.createElement('canvas'), { width, height });
  const context = layer.getContext('2d') as CanvasRenderingContext2D;
  function fill(cells: Uint8Array, colour: string): void {
    context.fillStyle = colour;
    cells.forEach((isSet, cell) => {
      if (isSet) context.fillRect(cell % width, Math.floor(cell / width), 1, 1);
    });
  }
  context.fillStyle = colours.board;
  context.fillRect(0, 0, width, height);
  fill(walls, colours.wall);
  fill(sealed, `${colours.food}44`);
  return layer;
}

/** The part of the map that is in view, with the cursor and the wall being marked. */
export function paintEditor(
  canvas: HTMLCanvasElement,
  cells: HTMLCanvasElement,
  editor: Editor,
  viewport: Viewport,
  colours: Palette,
): void {
  const { map, grid, isErasing } = editor;
  const { size, cellPixels } = viewport;
  const scale = cellPixels * devicePixelRatio;
  const corner = viewport.placeAt({ x: -size.width / 2, y: -size.height / 2 });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const square = (cell: number): [number, number, number, number] => [
    grid.x[cell] * scale,
    grid.y[cell] * scale,
    scale,
    scale,
  ];

  context.save();
  context.translate(-Math.round(corner.x * scale), -Math.round(corner.y * scale));
  context.imageSmoothingEnabled = false;
  context.drawImage(cells, 0, 0, map.width * scale, map.height * scale);
  if (cellPixels >= MIN_GRID_PIXELS) {
    context.fillStyle = `${colours.ink}1c`;
    for (let x = 1; x < map.width; x++) context.fillRect(Math.round(x * scale), 0, 1, map.height * scale);
    for (let y = 1; y < map.height; y++) context.fillRect(0, Math.round(y * scale), map.width * scale, 1);
  }
  paintStarts(context, map, editor.analysis.starts, scale, colours);

  const ink = isErasing ? ERASING_BLUE : colours.ink;
  context.strokeStyle = ink;
  context.fillStyle = `${ink}88`;
  for (const cell of editor.stroke) context.fillRect(...square(cell));
  context.lineWidth = 2 * devicePixelRatio;
  context.setLineDash(isErasing ? [scale / 4, scale / 8] : []);
  context.strokeRect(...square(editor.cursor));
  context.restore();
}
