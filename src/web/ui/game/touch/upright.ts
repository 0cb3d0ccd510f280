import type { RefObject } from 'preact';
import { useState } from 'preact/hooks';
import { type Direction, RIGHT, rightOf } from '../../../../engine/board/direction.ts';
import type { Size } from '../../../../engine/board/size.ts';
import type { Move } from '../../../../engine/core/player.ts';
import type { Rules } from '../../../../engine/rules/rules.ts';
import { useMeasure } from '../../../services/hooks.ts';
import { isUprightPhone } from '../../../services/media.ts';

/** What the arrows take of the screen's height, in one row and in two. */
const PAD_PIXELS = { slim: 52, large: 132 };

/** Turning must make the cells this much larger. */
const LEAST_GAIN = 1.03;

interface Upright {
  readonly isTurned: boolean;
  /** Whether the arrows give up their second row to the board. */
  readonly isPadSlim: boolean;
}

/** How a board best fills an upright phone. It is decided anew only when the stage or the board changes size. */
export function useUpright(
  stage: RefObject<HTMLElement | null>,
  { width, height }: Size,
  mayBeSlim: boolean,
): Upright {
  const [room, setRoom] = useState<Size>();
  useMeasure(stage, (element) => {
    const parts = [...element.querySelectorAll(':scope > :is(.stage-bar, .hud)')];
    const taken = parts.reduce((sum, part) => sum + part.clientHeight, 0);
    setRoom({ width: element.clientWidth, height: element.clientHeight - taken });
  });

  if (!isUprightPhone.value || !room) return { isTurned: false, isPadSlim: false };
  const down = room.height - PAD_PIXELS[mayBeSlim ? 'slim' : 'large'];
  const cell = (columns: number, rows: number): number => Math.min(room.width / columns, down / rows);
  const isTurned = cell(height, width) > LEAST_GAIN * cell(width, height);
  const boardHeight = isTurned ? width * cell(height, width) : height * cell(width, height);
  return { isTurned, isPadSlim: mayBeSlim && room.height - boardHeight < PAD_PIXELS.large };
}

/** What a press means in a game that is drawn turned. Left and right of a snake's heading stay what they are. */
export function turnedMove({ relative, players }: Rules, seat: number, move: Move): Move {
  return move > RIGHT || (relative && seat < players) ? move : rightOf(move as Direction);
}
