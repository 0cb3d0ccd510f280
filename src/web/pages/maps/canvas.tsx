import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { clamp } from '../../../base/clamp.ts';
import { cellAt, NOWHERE } from '../../../engine/board/grid.ts';
import type { Editor } from '../../../play/editor/editor.ts';
import { useFit } from '../../board/fit.ts';
import { paintMap } from '../../board/paint/map.ts';
import { useLive } from '../../services/live.ts';
import { palette } from '../../services/media.ts';

const ERASING_BLUE = '#2f86ff';

interface EditorCanvasProps {
  readonly editor: Editor;
  /** The seat whose start a click places; otherwise a drag marks a wall. */
  readonly startSeat: number | undefined;
  readonly onChange: () => void;
}

/** The map, its cursor, and the wall being marked. Pressing and letting go are the two marks. */
export function EditorCanvas({ editor, startSeat, onChange }: EditorCanvasProps): JSX.Element {
  const { map, analysis, grid } = useLive(editor);
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const { scale, style } = useFit(room, map);
  const colours = palette.value;

  const backdrop = useMemo(() => {
    const layer = Object.assign(document.createElement('canvas'), {
      width: map.width * scale,
      height: map.height * scale,
    });
    paintMap(layer.getContext('2d') as CanvasRenderingContext2D, map, analysis, scale, colours);
    return layer;
  }, [map, analysis, scale, colours]);

  useLayoutEffect(() => {
    const context = canvas.current?.getContext('2d') as CanvasRenderingContext2D;
    const square = (cell: number): [number, number, number, number] => [
      grid.x[cell] * scale,
      grid.y[cell] * scale,
      scale,
      scale,
    ];
    context.drawImage(backdrop, 0, 0);
    context.strokeStyle = editor.isErasing ? ERASING_BLUE : colours.ink;
    context.fillStyle = `${context.strokeStyle}88`;
    for (const cell of editor.stroke) context.fillRect(...square(cell));
    context.lineWidth = 2 * devicePixelRatio;
    context.setLineDash(editor.isErasing ? [scale / 4, scale / 8] : []);
    context.strokeRect(...square(editor.cursor));
  });

  function follow({ clientX, clientY }: PointerEvent): void {
    const box = (canvas.current as HTMLCanvasElement).getBoundingClientRect();
    const along = (share: number, cells: number): number => clamp(Math.floor(share * cells), 0, cells - 1);
    editor.cursor = cellAt(
      grid,
      along((clientX - box.left) / box.width, map.width),
      along((clientY - box.top) / box.height, map.height),
    );
    onChange();
  }

  function press(event: PointerEvent): void {
    if (event.button !== 0 || !event.isPrimary) return;
    canvas.current?.setPointerCapture(event.pointerId);
    follow(event);
    editor.anchor = startSeat === undefined ? editor.cursor : NOWHERE;
  }

  function release(event: PointerEvent): void {
    if (!canvas.current?.hasPointerCapture(event.pointerId)) return;
    if (startSeat !== undefined) editor.placeStart(startSeat);
    else if (editor.anchor !== NOWHERE) editor.mark();
    onChange();
  }

  return (
    <div ref={room} class="board-room">
      <canvas
        ref={canvas}
        class="board editable"
        role="img"
        aria-label="The map"
        width={backdrop.width}
        height={backdrop.height}
        style={style}
        onPointerDown={press}
        onPointerMove={follow}
        onPointerUp={release}
      />
    </div>
  );
}
