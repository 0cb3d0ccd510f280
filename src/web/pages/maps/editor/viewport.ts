import { clamp } from '../../../../base/clamp.ts';
import type { Size } from '../../../../engine/board/size.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

/** Zooming in stops when a cell is well over a fingertip wide. */
const ZOOMED_CELL_PIXELS = 64;

const MIDDLE = { x: 0, y: 0 };

/** The part of a map that is in view. A point is in CSS pixels from the middle of the view, and a place is in cells. */
export class Viewport {
  #room: Size = { width: 1, height: 1 };
  #map: Size = { width: 1, height: 1 };
  #zoom = 1;
  #centre: Point = MIDDLE;

  get cellPixels(): number {
    return this.#fittingCell * this.#zoom;
  }

  /** The map fills the room only once it is zoomed in far enough. */
  get size(): Size {
    return {
      width: Math.min(this.#room.width, this.#map.width * this.cellPixels),
      height: Math.min(this.#room.height, this.#map.height * this.cellPixels),
    };
  }

  get canZoomIn(): boolean {
    return this.#zoom < this.#maxZoom;
  }

  get canZoomOut(): boolean {
    return this.#zoom > 1;
  }

  /** A map of another size is shown whole. */
  resize(room: Size, map: Size): void {
    if (map.width !== this.#map.width || map.height !== this.#map.height) this.#zoom = 1;
    this.#room = { width: Math.max(1, room.width), height: Math.max(1, room.height) };
    this.#map = map;
    this.zoomBy(1);
  }

  placeAt({ x, y }: Point): Point {
    return { x: this.#centre.x + x / this.cellPixels, y: this.#centre.y + y / this.cellPixels };
  }

  /** What is at `from` ends up at `to`, as far as the map's edges allow. So a pinch zooms and pans at once. */
  zoomBy(factor: number, from: Point = MIDDLE, to: Point = from): void {
    const place = this.placeAt(from);
    this.#zoom = clamp(this.#zoom * factor, 1, this.#maxZoom);
    this.#centreOn(place.x - to.x / this.cellPixels, place.y - to.y / this.cellPixels);
  }

  panBy(offset: Point): void {
    this.zoomBy(1, offset, MIDDLE);
  }

  showAll(): void {
    this.zoomBy(0);
  }

  /** Pans as little as brings a cell and its neighbours into view. */
  reveal(x: number, y: number): void {
    const { width, height } = this.size;
    const near = (centre: number, cell: number, pixels: number): number => {
      const reach = Math.max(0, pixels / this.cellPixels / 2 - 1.5);
      return clamp(centre, cell + 0.5 - reach, cell + 0.5 + reach);
    };
    this.#centreOn(near(this.#centre.x, x, width), near(this.#centre.y, y, height));
  }

  get #fittingCell(): number {
    return Math.min(this.#room.width / this.#map.width, this.#room.height / this.#map.height);
  }

  get #maxZoom(): number {
    return Math.max(1, ZOOMED_CELL_PIXELS / this.#fittingCell);
  }

  #centreOn(x: number, y: number): void {
    const { width, height } = this.size;
    const [across, down] = [width / this.cellPixels / 2, height / this.cellPixels / 2];
    this.#centre = {
      x: clamp(x, across, this.#map.width - across),
      y: clamp(y, down, this.#map.height - down),
    };
  }
}
