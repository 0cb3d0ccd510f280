import type { Insight } from '../../../bots/insight.ts';
import type { Direction } from '../../../engine/board/direction.ts';
import type { Cell } from '../../../engine/board/grid.ts';
import type { Position } from '../../../engine/core/position.ts';
import type { Palette } from '../../../views/palette.ts';
import type { Skin } from '../../services/stored/looks.ts';
import type { Brush } from './brush.ts';

/** What the board shows in one frame. */
export interface Scene {
  readonly position: Position;
  /** How far the last step's motion has got, from 0 to 1. */
  readonly progress: number;
  /** Where a snake is about to go, for its eyes. */
  readonly intentOf?: (seat: number) => Direction;
  /** A name to float beside a snake's head. */
  readonly labelOf?: (seat: number) => string;
  /** Paints what lies on the ground and under all else, such as a ghost. */
  readonly underlay?: (brush: Brush, scene: Scene) => void;
  /** What the bots are planning, by seat. */
  readonly insights?: readonly Insight[];
  /** Which of a snake's moves lose by force: by direction, null for one that does not. */
  readonly verdict?: { readonly seat: number; readonly losesIn: readonly (number | null)[] };
  /** Who plays each snake: a bot, or null for a person, round whose head any fog clears. */
  readonly bots?: readonly (string | null)[];
  /** Words to float up from the first snake's head, at the moment when they are first given. */
  readonly cheer?: string;
  /** Whether some steps are guesses, so that a snake may turn out to be elsewhere. */
  readonly isPredicted?: boolean;
  /** In place of the looks that were chosen. */
  readonly skin?: Skin;
  /** How many times the rules' own speed the game is going at, if not once. */
  readonly speedFactor?: number;
}

export function centreOf({ grid }: Position, cell: Cell): [x: number, y: number] {
  return [grid.x[cell] + 0.5, grid.y[cell] + 0.5];
}

export function colourOf({ rules }: Position, seat: number, palette: Palette): string {
  return rules.mode === 'solo' ? palette.solo : palette.seats[seat];
}
