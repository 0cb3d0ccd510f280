import font from 'oled-font-5x7';
import { type Frame, fillRect } from './frame.ts';

/** A character's cell, with its gap to the next. */
export const CHARACTER_WIDTH = 6;
export const CHARACTER_HEIGHT = 8;

/** Draws one line of text from its top left corner. A character that the font lacks shows as `?`. */
export function drawText(frame: Frame, x: number, y: number, text: string, colour: number, zoom = 1): void {
  [...text].forEach((character, index) => {
    const glyph = font.lookup.indexOf(font.lookup.includes(character) ? character : '?');
    for (let column = 0; column < font.width; column++) {
      const bits = font.fontData[glyph * font.width + column];
      const left = x + (index * CHARACTER_WIDTH + column) * zoom;
      for (let row = 0; row < font.height; row++) {
        if (bits & (1 << row)) fillRect(frame, left, y + row * zoom, zoom, zoom, colour);
      }
    }
  });
}
