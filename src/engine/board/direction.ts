export const DIRECTION_NAMES = ['up', 'down', 'left', 'right'] as const;
export type DirectionName = (typeof DIRECTION_NAMES)[number];

export const UP = 0;
export const DOWN = 1;
export const LEFT = 2;
export const RIGHT = 3;

export const DIRECTIONS = [UP, DOWN, LEFT, RIGHT] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** How far a move in each direction goes across, and down. */
export const DX = [0, 0, -1, 1] as const;
export const DY = [-1, 1, 0, 0] as const;

const TO_THE_LEFT = [LEFT, RIGHT, DOWN, UP] as const;

export function opposite(direction: Direction): Direction {
  return (direction ^ 1) as Direction;
}

export function leftOf(direction: Direction): Direction {
  return TO_THE_LEFT[direction];
}

export function rightOf(direction: Direction): Direction {
  return opposite(leftOf(direction));
}

export function directionNamed(name: DirectionName): Direction {
  return DIRECTIONS[DIRECTION_NAMES.indexOf(name)];
}
