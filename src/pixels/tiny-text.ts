import { type Frame, fillRect } from './frame.ts';

/** Three by five pixels, an octal digit for each row from the top. Only what the badge says is here. */
const CHARACTERS = '0123456789BCENORSTUY';
const GLYPHS = [
  0o75557, 0o26227, 0o71747, 0o71317, 0o55711, 0o74717, 0o74757, 0o71122, 0o75757, 0o75717, 0o65656, 0o34443,
  0o74647, 0o65555, 0o25552, 0o65655, 0o34216, 0o72222, 0o55557, 0o55222,
];

export const TINY_CHARACTER_WIDTH = 4;

export function drawTinyText(
  frame: Frame,
  x: number,
  y: number,
  text: string,
  colour: number,
  zoom = 1,
): void {
  [...text].forEach((character, index) => {
    const glyph = GLYPHS[CHARACTERS.indexOf(character)];
    for (let pixel = 0; pixel < 15; pixel++) {
      const [column, row] = [index * TINY_CHARACTER_WIDTH + (pixel % 3), Math.floor(pixel / 3)];
      if ((glyph >> (14 - pixel)) & 1) fillRect(frame, x + column * zoom, y + row * zoom, zoom, zoom, colour);
    }
  });
}
