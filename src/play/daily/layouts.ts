// The daily game's maps. Every past day depends on this list, so nothing in it may be changed, added or moved.
import { emptyMap, type GameMap } from '../../engine/maps/map.ts';

/** Square, so that it is as large on a phone held either way. */
const SIDE = 17;

const LAST = SIDE - 1;
const START = { x: 7, y: 8 };

export interface Layout {
  /** How the walls of one quarter are repeated in the other three. */
  readonly symmetry: 'mirror' | 'rotate';
  readonly walls: readonly (readonly [x: number, y: number, width: number, height: number])[];
}

/** Each leaves the middle row open to start in, and has no dead end. */
export const LAYOUTS: readonly Layout[] = [
  // Meadow
  { symmetry: 'mirror', walls: [] },
  // Pillars
  { symmetry: 'mirror', walls: [[3, 3, 2, 2]] },
  // Brackets
  {
    symmetry: 'mirror',
    walls: [
      [3, 3, 3, 1],
      [3, 4, 1, 2],
    ],
  },
  // Pinwheel
  { symmetry: 'rotate', walls: [[3, 4, 4, 1]] },
  // Lanes
  { symmetry: 'mirror', walls: [[4, 4, 5, 1]] },
  // Orchard
  {
    symmetry: 'mirror',
    walls: [
      [2, 2, 1, 1],
      [6, 2, 1, 1],
      [4, 5, 1, 1],
    ],
  },
  // Piers
  { symmetry: 'mirror', walls: [[5, 0, 1, 4]] },
  // Octagon
  {
    symmetry: 'mirror',
    walls: [
      [0, 0, 3, 1],
      [0, 1, 2, 1],
      [0, 2, 1, 1],
      [8, 4, 1, 1],
    ],
  },
  // Hourglass
  {
    symmetry: 'mirror',
    walls: [
      [7, 0, 2, 2],
      [8, 2, 1, 3],
    ],
  },
  // Mill
  { symmetry: 'rotate', walls: [[4, 0, 1, 4]] },
  // Gates
  {
    symmetry: 'mirror',
    walls: [
      [0, 4, 4, 1],
      [8, 3, 1, 2],
    ],
  },
];

export function mapOf({ symmetry, walls: blocks }: Layout): GameMap {
  const map = emptyMap({ width: SIDE, height: SIDE });
  for (const [left, top, width, height] of blocks) {
    for (let index = 0; index < width * height; index++) {
      const [x, y] = [left + (index % width), top + Math.floor(index / width)];
      const sides =
        symmetry === 'mirror'
          ? [
              [LAST - x, y],
              [x, LAST - y],
            ]
          : [
              [LAST - y, x],
              [y, LAST - x],
            ];
      for (const [column, row] of [[x, y], [LAST - x, LAST - y], ...sides])
        map.walls[row * SIDE + column] = 1;
    }
  }
  return { ...map, starts: map.starts.with(0, START.y * SIDE + START.x) };
}
