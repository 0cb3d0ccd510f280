import type { GameMap } from '../../../engine/maps/map.ts';
import type { MapAnalysis } from '../../../play/editor/analysis.ts';
import type { Palette } from '../../../views/palette.ts';
import { paintGround } from './ground.ts';

/** Paints a map with its starts. One that is not marked is a ring where it would fall. */
export function paintMap(
  context: CanvasRenderingContext2D,
  map: GameMap,
  { starts, sealed }: MapAnalysis,
  scale: number,
  palette: Palette,
): void {
  const cornerOf = (cell: number): [number, number] => [cell % map.width, Math.floor(cell / map.width)];
  paintGround(context, map, (cell) => map.walls[cell] === 1, scale, palette);

  context.fillStyle = `${palette.food}44`;
  sealed.forEach((isSealed, cell) => {
    if (isSealed) context.fillRect(...cornerOf(cell), 1, 1);
  });

  context.save();
  context.resetTransform();
  context.font = `700 ${scale * 0.75}px system-ui, sans-serif`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.lineWidth = scale / 10;
  starts.forEach((cell, seat) => {
    if (cell < 0) return;
    const [x, y] = cornerOf(cell).map((place) => (place + 0.5) * scale);
    const isMarked = map.starts[seat] === cell;
    context.fillStyle = context.strokeStyle = palette.seats[seat];
    context.beginPath();
    context.arc(x, y, scale * 0.55, 0, 2 * Math.PI);
    if (isMarked) context.fill();
    else context.stroke();
    if (isMarked) context.fillStyle = palette.board;
    context.fillText(`${seat + 1}`, x, y + scale * 0.05);
  });
  context.restore();
}
