import { type Direction, leftOf, rightOf, UP } from '../../engine/board/direction.ts';
import { moveOf, pressed } from '../../engine/core/player.ts';
import type { Track } from '../../engine/replay/track.ts';

// Two bits for each step. A turn is told from the one before, so nearly all steps are one of three symbols, and
// deflate brings even random turns down to about 1.7 bits.
const ONWARD = 0;
const TO_THE_LEFT = 1;
const TO_THE_RIGHT = 2;
/** No step: the last turn counts as a quarter further left. A swap of ends or a lost life may need it. */
const BEARING = 3;

const PER_BYTE = 4;

/** A lone snake's turns. */
export function makeTurnBytes({ steps, turns }: Track): Uint8Array {
  const symbols: number[] = [];
  let last: Direction = UP;
  steps.forEach((step, index) => {
    const direction = moveOf(turns[index]) as Direction;
    for (let waited = (steps[index - 1] ?? 0) + 1; waited < step; waited++) symbols.push(ONWARD);
    if (direction !== leftOf(last) && direction !== rightOf(last)) {
      symbols.push(BEARING);
      last = leftOf(last);
    }
    symbols.push(direction === leftOf(last) ? TO_THE_LEFT : TO_THE_RIGHT);
    last = direction;
  });
  const bytes = new Uint8Array(Math.ceil(symbols.length / PER_BYTE));
  symbols.forEach((symbol, index) => {
    bytes[Math.floor(index / PER_BYTE)] |= symbol << (2 * (index % PER_BYTE));
  });
  return bytes;
}

/** The turns, as a person's. */
export function parseTurnBytes(bytes: Uint8Array): Track {
  const track: Track = { steps: [], turns: [] };
  let step = 0;
  let direction: Direction = UP;
  for (let index = 0; index < PER_BYTE * bytes.length; index++) {
    const symbol = (bytes[Math.floor(index / PER_BYTE)] >> (2 * (index % PER_BYTE))) & 3;
    if (symbol !== ONWARD) direction = symbol === TO_THE_RIGHT ? rightOf(direction) : leftOf(direction);
    if (symbol !== BEARING) step++;
    if (symbol === ONWARD || symbol === BEARING) continue;
    track.steps.push(step);
    track.turns.push(pressed(direction, 1));
  }
  return track;
}
