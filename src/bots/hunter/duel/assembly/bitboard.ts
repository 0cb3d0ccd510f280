// An 11x11 board as the low 121 bits of one vector, in AssemblyScript. Bit n is cell n.

export const SIDE = 11;
export const AREA = SIDE * SIDE;
/** The neighbour beyond the border: a bit that no set of cells holds. */
export const OUTSIDE = 127;

const BITS = memory.data(128 * 16, 16);
const NEIGHBOURS = memory.data(AREA * 4);

export function bitOf(cell: i32): v128 {
  return v128.load(cell << 4, BITS);
}

export function neighbour(cell: i32, direction: i32): i32 {
  return load<u8>(cell * 4 + direction, NEIGHBOURS);
}

export function holds(cells: v128, cell: i32): bool {
  return v128.any_true(v128.and(cells, bitOf(cell)));
}

export function count(cells: v128): i32 {
  return <i32>(popcnt(i64x2.extract_lane(cells, 0)) + popcnt(i64x2.extract_lane(cells, 1)));
}

/** The cells beside any of these, and perhaps some bits beyond the board. */
export function around(cells: v128, notLeftmost: v128, notRightmost: v128): v128 {
  // Shifts work on each half alone, so what crosses the middle is shifted in from a copy with one half moved over.
  const none = i64x2.splat(0);
  const raised = v128.shuffle<i64>(none, cells, 1, 2);
  const lowered = v128.shuffle<i64>(cells, none, 1, 2);
  const right = v128.or(i64x2.shl(cells, 1), i64x2.shr_u(raised, 63));
  const left = v128.or(i64x2.shr_u(cells, 1), i64x2.shl(lowered, 63));
  const down = v128.or(i64x2.shl(cells, SIDE), i64x2.shr_u(raised, 64 - SIDE));
  const up = v128.or(i64x2.shr_u(cells, SIDE), i64x2.shl(lowered, 64 - SIDE));
  return v128.or(v128.or(v128.and(right, notLeftmost), v128.and(left, notRightmost)), v128.or(down, up));
}

function rectangle(left: i32, top: i32, right: i32, bottom: i32): v128 {
  let cells = i64x2.splat(0);
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) cells = v128.or(cells, bitOf(y * SIDE + x));
  }
  return cells;
}

for (let cell = 0; cell < AREA; cell++) {
  const x = cell % SIDE;
  const bit: i32 = 1 << (cell & 7);
  store<u8>(BITS + (cell << 4) + (cell >> 3), bit);
  store<u8>(NEIGHBOURS + cell * 4, cell >= SIDE ? cell - SIDE : OUTSIDE, 0);
  store<u8>(NEIGHBOURS + cell * 4, cell < AREA - SIDE ? cell + SIDE : OUTSIDE, 1);
  store<u8>(NEIGHBOURS + cell * 4, x > 0 ? cell - 1 : OUTSIDE, 2);
  store<u8>(NEIGHBOURS + cell * 4, x < SIDE - 1 ? cell + 1 : OUTSIDE, 3);
}

export const ALL = rectangle(0, 0, SIDE - 1, SIDE - 1);
export const INNER = rectangle(1, 1, SIDE - 2, SIDE - 2);
export const NOT_LEFTMOST = rectangle(1, 0, SIDE - 1, SIDE - 1);
export const NOT_RIGHTMOST = rectangle(0, 0, SIDE - 2, SIDE - 1);
