// What the network is told about a position. The longer snake always comes first, which halves what it must learn.
import { ALL, around, bitOf, count, INNER, NOT_LEFTMOST, NOT_RIGHTMOST, SIDE } from './bitboard';
// biome-ignore lint/style/useImportType: AssemblyScript has no type imports.
import { foodAt, Snake, snakeAt, vacatedIn } from './board';

/** The flood fill counts each snake's cells after 2, 5, 9, 14 and 20 steps. */
const STAGES = 5;
const FILL_STEPS = 20;
const INPUTS_PER_SNAKE = STAGES + 11;
export const INPUT_COUNT = 2 * INPUTS_PER_SNAKE + 4;

/** Pairs of numbers up to 5, and up to 10, in either order. */
const PLACES = 21;
const OFFSETS = 66;
const LEADS = 8;
/** A category is an input that is 1 in just one row of its own range of weights. */
export const CATEGORY_COUNT = 4;
export const ROW_COUNT = INPUT_COUNT + 2 * PLACES + 2 * OFFSETS + LEADS;

/** An f32 for each input, and for each category the i32 number of its row. */
export const INPUTS = memory.data(INPUT_COUNT * 4, 16);
export const CATEGORIES = memory.data(CATEGORY_COUNT * 4, 16);

/** Inputs that lie round zero are learned faster. */
function put(input: i32, amount: i32, scale: f32): void {
  store<f32>(input << 2, <f32>amount * scale - 0.5, INPUTS);
}

/** Shares the board out by a flood fill from both heads, in which tails make way and the longer snake wins ties. */
export function describe(ply: i32, side: i32): void {
  const first = snakeAt(ply, side);
  const second = snakeAt(ply, side ^ 1);
  const food = foodAt(ply);
  const notLeftmost = NOT_LEFTMOST;
  const notRightmost = NOT_RIGHTMOST;
  const empty = v128.andnot(ALL, v128.or(first.body, second.body));
  const tiesLost = i32x4.splat(first.length === second.length ? -1 : 0);
  let open = empty;
  let firstCells = bitOf(first.head);
  let secondCells = bitOf(second.head);
  // The steps of the fill in which each holds some food, and the stages in which it holds a cell that its own tail has left.
  let firstFed = 0;
  let secondFed = 0;
  let firstSafe = 0;
  let secondSafe = 0;
  const firstTrail = v128.xor(first.body, firstCells);
  const secondTrail = v128.xor(second.body, secondCells);

  for (let stage = 0, step = 0; stage < STAGES; stage++) {
    const end = step + stage + 2;
    while (step < end) {
      step++;
      const firstLeft = inline.always(vacatedIn(first, side, step));
      open = v128.or(open, v128.or(firstLeft, inline.always(vacatedIn(second, side ^ 1, step))));
      const firstGain = v128.and(open, inline.always(around(firstCells, notLeftmost, notRightmost)));
      const secondGain = v128.and(open, inline.always(around(secondCells, notLeftmost, notRightmost)));
      open = v128.andnot(open, v128.or(firstGain, secondGain));
      firstCells = v128.or(firstCells, v128.andnot(firstGain, v128.and(secondGain, tiesLost)));
      secondCells = v128.or(secondCells, v128.andnot(secondGain, firstGain));
      firstFed += i32(v128.any_true(v128.and(firstCells, food)));
      secondFed += i32(v128.any_true(v128.and(secondCells, food)));
    }
    firstSafe += i32(v128.any_true(v128.and(firstCells, firstTrail)));
    secondSafe += i32(v128.any_true(v128.and(secondCells, secondTrail)));
    const firstRoom = count(firstCells);
    const secondRoom = count(secondCells);
    const scale = <f32>0.2 / <f32>end;
    put(stage, firstRoom, scale);
    put(INPUTS_PER_SNAKE + stage, secondRoom, scale);
    // A snake cannot wait for a way out, so with fewer cells than steps it is shut in.
    if (firstRoom <= end) firstCells = i64x2.splat(0);
    if (secondRoom <= end) secondCells = i64x2.splat(0);
  }

  describeSnake(STAGES, first, firstCells, empty, food, firstFed, firstSafe);
  describeSnake(INPUTS_PER_SNAKE + STAGES, second, secondCells, empty, food, secondFed, secondSafe);
  describePair(first, second, food);
}

function describeSnake(
  at: i32,
  snake: Snake,
  cells: v128,
  empty: v128,
  food: v128,
  stepsFed: i32,
  stagesSafe: i32,
): void {
  const room = count(v128.and(cells, empty));
  const stepsToFood = FILL_STEPS + 1 - stepsFed;
  put(at, room, 0.02);
  store<f32>((at + 1) << 2, sqrt(<f32>room) * 0.15 - 0.5, INPUTS);
  put(at + 2, count(v128.and(cells, snake.body)), 0.08);
  put(at + 3, count(v128.and(cells, INNER)), 0.02);
  put(at + 4, min(count(v128.and(cells, food)), 6), 0.4);
  put(at + 5, stepsFed, 0.05);
  put(at + 6, max(0, 6 - stepsToFood), 0.2);
  put(at + 7, stagesSafe, 0.2);
  put(at + 8, snake.health, 0.01);
  put(at + 9, max(0, 12 + stepsToFood - snake.health), 0.08);
  put(at + 10, i32(!v128.any_true(cells)), 1);
}

function describePair(first: Snake, second: Snake, food: v128): void {
  const across = abs((first.head % SIDE) - (second.head % SIDE));
  const down = abs(first.head / SIDE - second.head / SIDE);
  const lead = first.length - second.length;
  put(2 * INPUTS_PER_SNAKE, min(second.length, 50), 0.04);
  put(2 * INPUTS_PER_SNAKE + 1, min(lead, 20), 0.15);
  put(2 * INPUTS_PER_SNAKE + 2, min(count(food), 12), 0.2);
  put(2 * INPUTS_PER_SNAKE + 3, across + down, 0.1);
  store<i32>(CATEGORIES, INPUT_COUNT + placeOf(first.head), 0);
  store<i32>(CATEGORIES, INPUT_COUNT + PLACES + placeOf(second.head), 4);
  store<i32>(CATEGORIES, INPUT_COUNT + 2 * PLACES + (lead > 0 ? OFFSETS : 0) + pairOf(across, down), 8);
  store<i32>(CATEGORIES, ROW_COUNT - LEADS + min(lead, LEADS - 1), 12);
}

/** The same for cells that turning or mirroring the board exchanges. */
function placeOf(cell: u32): i32 {
  return pairOf(abs(<i32>(cell % SIDE) - SIDE / 2), abs(<i32>(cell / SIDE) - SIDE / 2));
}

function pairOf(one: i32, other: i32): i32 {
  const larger = max(one, other);
  return ((larger * (larger + 1)) >> 1) + min(one, other);
}
