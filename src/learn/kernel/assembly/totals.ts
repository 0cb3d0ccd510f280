// Gradients are summed as whole numbers. Unlike a sum of floats, that comes out the same in any order, and so on any
// number of threads.
import { addProduct, VECTOR } from './matrix';

/** Whole numbers to a gradient of 1, which leaves room for totals up to 128. */
const UNITS: f32 = 16777216;

export function addAsWhole(gradients: usize, totals: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const units = f32x4.nearest(f32x4.mul(v128.load(gradients + at), f32x4.splat(UNITS)));
    v128.store(totals + at, i32x4.add(v128.load(totals + at), i32x4.trunc_sat_f32x4_s(units)));
  }
}

export function addTotals(others: usize, totals: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += VECTOR)
    v128.store(totals + at, i32x4.add(v128.load(totals + at), v128.load(others + at)));
}

/** Makes the totals gradients again, clears them, and returns the gradients' Euclidean norm. */
export function takeTotals(totals: usize, gradients: usize, bytes: usize): f32 {
  let squares = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const gradient = f32x4.mul(f32x4.convert_i32x4_s(v128.load(totals + at)), f32x4.splat(1 / UNITS));
    squares = inline.always(addProduct(squares, gradient, gradient));
    v128.store(gradients + at, gradient);
    v128.store(totals + at, i32x4.splat(0));
  }
  return sqrt<f32>(
    f32x4.extract_lane(squares, 0) +
      f32x4.extract_lane(squares, 1) +
      f32x4.extract_lane(squares, 2) +
      f32x4.extract_lane(squares, 3),
  );
}

export function scaleGradients(gradients: usize, bytes: usize, factor: f32): void {
  for (let at = gradients; at < gradients + bytes; at += VECTOR)
    v128.store(at, f32x4.mul(v128.load(at), f32x4.splat(factor)));
}
