import type { Blocks } from '../render.ts';

const HEADER_BYTES = 58;
const IEEE_FLOAT = 3;
const PIECE_FRAMES = 32_768;

/** A WAV file counts its own size in 32 bits. */
export function mostWavSeconds(channels: number, rate: number): number {
  return Math.floor((2 ** 32 - HEADER_BYTES) / (4 * channels * rate));
}

/** A 32-bit float WAV file in pieces, each overwritten by the next. The libraries for this hold a whole file. */
export function* wavPieces(
  blocks: Blocks,
  channels: number,
  rate: number,
  frames: number,
): Generator<Uint8Array> {
  const frameBytes = 4 * channels;
  const header = new DataView(new ArrayBuffer(HEADER_BYTES));
  const bytes = frames * frameBytes;
  const tags = { 0: 'RIFF', 8: 'WAVEfmt ', 38: 'fact', 50: 'data' };
  const words = {
    4: HEADER_BYTES - 8 + bytes,
    16: 18,
    24: rate,
    28: rate * frameBytes,
    42: 4,
    46: frames,
    54: bytes,
  };
  const halves = { 20: IEEE_FLOAT, 22: channels, 32: frameBytes, 34: 32 };
  for (const [at, tag] of Object.entries(tags))
    new Uint8Array(header.buffer).set(
      [...tag].map((letter) => letter.charCodeAt(0)),
      +at,
    );
  for (const [at, word] of Object.entries(words)) header.setUint32(+at, word, true);
  for (const [at, half] of Object.entries(halves)) header.setUint16(+at, half, true);
  yield new Uint8Array(header.buffer);

  const piece = new Float32Array(PIECE_FRAMES * channels);
  let filled = 0;
  for (const block of blocks) {
    interleave(block, piece, filled);
    filled += block[0].length * channels;
    if (filled < piece.length) continue;
    yield new Uint8Array(piece.buffer);
    filled = 0;
  }
  yield new Uint8Array(piece.buffer, 0, 4 * filled);
}

function interleave(block: readonly Float32Array[], into: Float32Array, from: number): void {
  for (let channel = 0; channel < block.length; channel++) {
    const samples = block[channel];
    for (let frame = 0; frame < samples.length; frame++)
      into[from + frame * block.length + channel] = samples[frame];
  }
}
