import { GifWriter } from 'omggif';
import { changedRect, createFrame, type Frame } from './frame.ts';

/** Writes a looping GIF frame by frame, storing only the pixels that change. */
export class Animation {
  readonly #writer: GifWriter;
  readonly #shown: Frame;
  readonly #transparent: number;
  readonly #bytes: Uint8Array;
  readonly #chunks: Uint8Array[] = [];
  #owedMs = 0;

  /** `palette` is fewer than 256 colours as 0xRRGGBB. */
  constructor(width: number, height: number, palette: readonly number[]) {
    const size = 2 ** Math.ceil(Math.log2(palette.length + 1));
    // Room for the header, or for one frame of noise at twelve bits a pixel.
    this.#bytes = new Uint8Array(2048 + width * height * 2);
    this.#writer = new GifWriter(this.#bytes, width, height, {
      loop: 0,
      palette: Array.from({ length: size }, (_, index) => palette[index] ?? 0),
    });
    this.#transparent = palette.length;
    this.#shown = createFrame(width, height);
    this.#shown.pixels.fill(this.#transparent);
  }

  add(frame: Frame, milliseconds: number): void {
    // Delays are in hundredths of a second; carrying what rounding leaves keeps the speed true.
    const delay = Math.round((milliseconds + this.#owedMs) / 10);
    this.#owedMs += milliseconds - delay * 10;

    const { x, y, width, height } = changedRect(this.#shown, frame) ?? { x: 0, y: 0, width: 1, height: 1 };
    const [old, fresh] = [this.#shown.pixels, frame.pixels];
    const patch = new Uint8Array(width * height);
    for (let row = 0, target = 0; row < height; row++) {
      for (let source = (y + row) * frame.width + x, end = source + width; source < end; source++) {
        patch[target++] = fresh[source] === old[source] ? this.#transparent : fresh[source];
      }
    }
    const options = { delay, transparent: this.#transparent, disposal: 1 };
    this.#writer.addFrame(x, y, width, height, patch as unknown as number[], options);
    this.#shown.pixels.set(fresh);
    this.#drain();
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.#writer.end();
    this.#drain();
    const file = new Uint8Array(this.#chunks.reduce((total, chunk) => total + chunk.length, 0));
    let offset = 0;
    for (const chunk of this.#chunks) {
      file.set(chunk, offset);
      offset += chunk.length;
    }
    return file;
  }

  #drain(): void {
    this.#chunks.push(this.#bytes.slice(0, this.#writer.getOutputBufferPosition()));
    this.#writer.setOutputBufferPosition(0);
  }
}
