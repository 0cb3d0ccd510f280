import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Editor } from '../../../../play/editor/editor.ts';
import { useMeasure } from '../../../services/hooks.ts';
import { markChanged, useLive } from '../../../services/live.ts';
import { palette } from '../../../services/media.ts';
import { Gestures, type Tool } from './gestures.ts';
import { paintCells, paintEditor } from './paint.ts';
import type { Point, Viewport } from './viewport.ts';

/** A trackpad's pinch comes as small turns of the wheel with Ctrl. A mouse's are far larger, and are capped. */
const WHEEL_PIXELS_TO_DOUBLE = 70;

interface EditorCanvasProps {
  readonly editor: Editor;
  readonly viewport: Viewport;
  readonly tool: Tool;
  /** The map may have changed. */
  readonly onChange: () => void;
}

export function EditorCanvas({ editor, viewport, tool, onChange }: EditorCanvasProps): JSX.Element {
  const { map, analysis } = useLive(editor);
  const room = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = palette.value;
  const cells = useMemo(() => paintCells(map, analysis, colours), [map, analysis, colours]);
  const gestures = useMemo(() => new Gestures(editor, viewport), [editor, viewport]);

  function fitTo({ clientWidth, clientHeight }: HTMLElement): void {
    viewport.resize({ width: clientWidth, height: clientHeight }, map);
    markChanged(editor);
  }
  useMeasure(room, fitTo, [editor, viewport, map]);
  useLayoutEffect(() => paintEditor(canvas.current as HTMLCanvasElement, cells, editor, viewport, colours));

  function pointOf({ clientX, clientY }: MouseEvent): Point {
    const { x, y, width, height } = (room.current as HTMLElement).getBoundingClientRect();
    return { x: clientX - x - width / 2, y: clientY - y - height / 2 };
  }

  function press(event: PointerEvent): void {
    if (event.button > 1) return;
    const isOnMap = event.target === canvas.current;
    room.current?.setPointerCapture(event.pointerId);
    gestures.press(event.pointerId, pointOf(event), isOnMap && event.button === 0 ? tool : 'move');
    markChanged(editor);
  }

  function move(event: PointerEvent): void {
    gestures.move(event.pointerId, pointOf(event));
    markChanged(editor);
  }

  function release({ pointerId }: PointerEvent): void {
    gestures.release(pointerId);
    onChange();
  }

  function cancel({ pointerId }: PointerEvent): void {
    gestures.cancel(pointerId);
    markChanged(editor);
  }

  function scroll(event: WheelEvent): void {
    const { deltaX, deltaY } = event;
    event.preventDefault();
    if (event.ctrlKey || event.metaKey) {
      const doublings = Math.min(Math.abs(deltaY) / WHEEL_PIXELS_TO_DOUBLE, 0.5);
      viewport.zoomBy(2 ** (-Math.sign(deltaY) * doublings), pointOf(event));
    } else viewport.panBy({ x: deltaX, y: deltaY });
    markChanged(editor);
  }

  const { width, height } = viewport.size;
  return (
    <div
      ref={room}
      class={tool === 'move' ? 'board-room movable' : 'board-room editable'}
      onPointerDown={press}
      onPointerMove={move}
      onPointerUp={release}
      onPointerCancel={cancel}
      onWheel={scroll}
    >
      <canvas
        ref={canvas}
        class="board"
        role="img"
        aria-label="The map"
        width={Math.round(width * devicePixelRatio)}
        height={Math.round(height * devicePixelRatio)}
        style={{ width: `${width}px`, height: `${height}px` }}
      />
    </div>
  );
}
