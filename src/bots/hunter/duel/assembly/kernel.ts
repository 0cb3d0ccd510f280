// The duel's WebAssembly module: the board, and a network with one hidden layer that judges it.
import { snakeAt } from './board';
import { CATEGORIES, CATEGORY_COUNT, describe, INPUT_COUNT, INPUTS, ROW_COUNT } from './features';

export { addFood, addSection, clearFood, headAt, moves, play, startSnake } from './board';
export { CATEGORIES, CATEGORY_COUNT, INPUT_COUNT, INPUTS, ROW_COUNT } from './features';

export const UNIT_COUNT = 32;
/** A unit's slope below zero. With none, training silences every unit in even positions. */
export const LEAK: f32 = 0.125;
const ROW_BYTES = UNIT_COUNT * 4;

/** A row of f32 for each input and category, with a weight for each hidden unit, and then the output's row. */
export const WEIGHTS = memory.data((ROW_COUNT + 1) * ROW_BYTES, 16);

/** The log-odds that side 0 wins. */
export function evaluate(ply: i32): f32 {
  const longer = i32(snakeAt(ply, 1).length > snakeAt(ply, 0).length);
  describe(ply, longer);
  const sums = f32x4.add(sumOfHalf(WEIGHTS), sumOfHalf(WEIGHTS + ROW_BYTES / 2));
  const value =
    f32x4.extract_lane(sums, 0) +
    f32x4.extract_lane(sums, 1) +
    (f32x4.extract_lane(sums, 2) + f32x4.extract_lane(sums, 3));
  return longer ? -value : value;
}

/** What sixteen hidden units, which stay in four registers, add to the output. */
function sumOfHalf(weights: usize): v128 {
  let a = f32x4.splat(0);
  let b = a;
  let c = a;
  let d = a;
  for (let category = 0; category < CATEGORY_COUNT; category++) {
    const row = weights + load<i32>(category << 2, CATEGORIES) * ROW_BYTES;
    a = f32x4.add(a, v128.load(row, 0));
    b = f32x4.add(b, v128.load(row, 16));
    c = f32x4.add(c, v128.load(row, 32));
    d = f32x4.add(d, v128.load(row, 48));
  }
  for (let input = 0, row = weights; input < INPUT_COUNT; input++, row += ROW_BYTES) {
    const amount = v128.load32_splat(input << 2, INPUTS);
    a = f32x4.add(a, f32x4.mul(amount, v128.load(row, 0)));
    b = f32x4.add(b, f32x4.mul(amount, v128.load(row, 16)));
    c = f32x4.add(c, f32x4.mul(amount, v128.load(row, 32)));
    d = f32x4.add(d, f32x4.mul(amount, v128.load(row, 48)));
  }
  const output = weights + ROW_COUNT * ROW_BYTES;
  return f32x4.add(
    f32x4.add(weighted(a, output), weighted(b, output + 16)),
    f32x4.add(weighted(c, output + 32), weighted(d, output + 48)),
  );
}

/** A leaky ReLU, and then the output's weights. */
function weighted(units: v128, weights: usize): v128 {
  return f32x4.mul(f32x4.pmax(units, f32x4.mul(units, f32x4.splat(LEAK))), v128.load(weights));
}
