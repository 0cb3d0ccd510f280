import { clamp } from '../../../base/clamp.ts';
import type { Cell } from '../../../engine/board/grid.ts';
import type { Size } from '../../../engine/board/size.ts';
import type { Editor } from '../../../play/editor/editor.ts';
import { COLOURS } from '../../terminal/colours.ts';
import { boardExtent, drawBoard, type Placement, placeBoard, type Tile } from '../../terminal/game/board.ts';
import { WALL_TILE } from '../../terminal/game/tiles.ts';
import type { Screen } from '../../terminal/screen.ts';

const SEALED_TILE: Tile = { text: '··', style: { ink: COLOURS.warning }, dot: COLOURS.warning };

/** Draws the whole map if it can be shown clearly, and otherwise the part round the cursor. */
export function drawEditorBoard(screen: Screen, editor: Editor, above: number, below: number): Placement {
  const { grid, cursor } = editor;
  const rows = screen.rows - above - below;
  const compact = boardExtent(grid, false);
  const fitsWhole = screen.hasColour && compact.columns <= screen.columns && compact.rows <= rows;
  const view: Size = fitsWhole
    ? grid
    : { width: Math.min(grid.width, (screen.columns - 2) >> 1), height: Math.min(grid.height, rows - 2) };
  const left = clamp(grid.x[cursor] - (view.width >> 1), 0, grid.width - view.width);
  const top = clamp(grid.y[cursor] - (view.height >> 1), 0, grid.height - view.height);

  const stroke = new Set(editor.stroke);
  const tileAt = (index: number): Tile | undefined =>
    tileOf(editor, stroke, (top + Math.floor(index / view.width)) * grid.width + left + (index % view.width));
  const placement = placeBoard(screen, view, above, below);
  drawBoard(
    screen,
    { size: view, wrap: view.width < grid.width || view.height < grid.height, tileAt },
    placement,
  );
  return placement;
}

function tileOf(
  { map, analysis, cursor, isErasing }: Editor,
  stroke: ReadonlySet<Cell>,
  cell: Cell,
): Tile | undefined {
  const ink = isErasing ? COLOURS.erasing : COLOURS.cursor;
  const seat = analysis.starts.indexOf(cell);
  const isMarked = map.starts.includes(cell);
  if (cell === cursor) {
    const under = isMarked ? `${seat + 1} ` : map.walls[cell] ? '##' : '  ';
    return { text: under, style: { ink, inverse: true }, dot: ink };
  }
  if (stroke.has(cell)) return { text: isErasing ? 'xx' : '++', style: { ink, bold: true }, dot: ink };
  if (seat >= 0) {
    // A start that is not marked shows faintly where it would fall.
    const dot = COLOURS.seats[seat].body;
    return {
      text: `${seat + 1} `,
      style: { ink: dot, inverse: isMarked, dim: !isMarked },
      dot: isMarked ? dot : undefined,
    };
  }
  if (map.walls[cell]) return WALL_TILE;
  return analysis.sealed[cell] ? SEALED_TILE : undefined;
}
