import { clamp } from '../../../../base/clamp.ts';
import { cellAt, NOWHERE } from '../../../../engine/board/grid.ts';
import type { Editor } from '../../../../play/editor/editor.ts';
import type { Point, Viewport } from './viewport.ts';

/** What one finger, or the mouse, does. A number is the seat whose start it places. */
export type Tool = 'draw' | 'move' | number;

/** One pointer uses the tool, and pressing and letting go are a wall's two marks. Two pointers zoom and pan. */
export class Gestures {
  readonly #editor: Editor;
  readonly #viewport: Viewport;
  readonly #pointers = new Map<number, Point>();
  #tool: Tool = 'move';

  constructor(editor: Editor, viewport: Viewport) {
    this.#editor = editor;
    this.#viewport = viewport;
  }

  press(id: number, point: Point, tool: Tool): void {
    this.#pointers.set(id, point);
    if (this.#pointers.size > 1) this.#dropStroke();
    else this.#tool = tool;
    if (this.#tool === 'move') return;
    this.#pointAt(point);
    this.#editor.anchor = tool === 'draw' ? this.#editor.cursor : NOWHERE;
  }

  move(id: number, point: Point): void {
    if (!this.#pointers.has(id)) {
      if (this.#pointers.size === 0) this.#pointAt(point);
      return;
    }
    const before = this.#grip();
    this.#pointers.set(id, point);
    const after = this.#grip();
    if (this.#tool !== 'move') this.#pointAt(point);
    else this.#viewport.zoomBy(after.span / before.span, before.middle, after.middle);
  }

  release(id: number): void {
    if (!this.#pointers.delete(id) || this.#tool === 'move') return;
    if (this.#tool !== 'draw') this.#editor.placeStart(this.#tool);
    else if (this.#editor.anchor !== NOWHERE) this.#editor.mark();
  }

  cancel(id: number): void {
    if (this.#pointers.delete(id)) this.#dropStroke();
  }

  /** Nothing more is drawn until every finger has lifted. */
  #dropStroke(): void {
    if (this.#tool === 'draw') this.#editor.anchor = NOWHERE;
    this.#tool = 'move';
  }

  #grip(): { middle: Point; span: number } {
    const [a, b = a] = this.#pointers.values();
    return {
      middle: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
      span: Math.max(1, Math.hypot(a.x - b.x, a.y - b.y)),
    };
  }

  #pointAt(point: Point): void {
    const { grid } = this.#editor;
    const { x, y } = this.#viewport.placeAt(point);
    const within = (place: number, cells: number): number => clamp(Math.floor(place), 0, cells - 1);
    this.#editor.cursor = cellAt(grid, within(x, grid.width), within(y, grid.height));
  }
}
