// A first layer that skips its inputs of zero, which with sight are nine in ten.
//
// A list has a 32-bit entry for each input that is not zero: the upper half of its f32, which holds any number of 64ths
// exactly, over its index. A span is the address of a list's start, and of its end.
import {
  backToFirst,
  biasGradientsOf,
  firstLayer,
  forwardFrom,
  inputsOf,
  LAYER,
  outputsOf,
  slopesOf,
  valuesOf,
} from './layers';
import { addProduct, F32, VECTOR } from './matrix';
import { addAsWhole } from './totals';

const ENTRY: usize = 4;
const SPAN: usize = 8;
const VALUE_BITS: u32 = 0xffff0000;

/** The first layer's width is a multiple of this: eight sums, which stay in registers. */
const TILE: usize = 8 * VECTOR;

/** A span for each row of the batch. */
let spans: usize;
/** The batch turned about: for each input, a list of the rows that have it, and where that list ends. */
let columns: usize;
let columnBytes: usize;
let columnEnds: usize;

export function configureSparse(spansAt: usize, columnsAt: usize, bytesEach: usize, endsAt: usize): void {
  spans = spansAt;
  columns = columnsAt;
  columnBytes = bytesEach;
  columnEnds = endsAt;
}

function isSet(at: usize): v128 {
  return f32x4.ne(v128.load(at), f32x4.splat(0));
}

function sixteenBits(at: usize): u64 {
  const low = i16x8.narrow_i32x4_s(inline.always(isSet(at)), inline.always(isSet(at + VECTOR)));
  const high = i16x8.narrow_i32x4_s(
    inline.always(isSet(at + 2 * VECTOR)),
    inline.always(isSet(at + 3 * VECTOR)),
  );
  return <u64>i8x16.bitmask(i8x16.narrow_i16x8_s(low, high));
}

/** Lists a row of inputs, which zeros follow up to a multiple of 64, and returns where the list ends. */
export function compact(inputs: usize, list: usize): usize {
  const count = inputsOf(firstLayer);
  let end = list;
  for (let first: usize = 0; first < count; first += 64) {
    let bits: u64 = 0;
    for (let part: usize = 0; part < 64; part += 16)
      bits |= inline.always(sixteenBits(inputs + (first + part) * F32)) << (<u64>part);
    for (; bits; bits &= bits - 1, end += ENTRY) {
      const index = first + <usize>ctz(bits);
      store<u32>(end, (load<u32>(inputs + index * F32) & VALUE_BITS) | <u32>index);
    }
  }
  return end;
}

/** Adds to a tile of sums, for each entry of a list, its value times that tile of the matrix's row. */
function addRows(sums: usize, list: usize, end: usize, matrix: usize, width: usize): void {
  let s0 = v128.load(sums, 0);
  let s1 = v128.load(sums, 16);
  let s2 = v128.load(sums, 32);
  let s3 = v128.load(sums, 48);
  let s4 = v128.load(sums, 64);
  let s5 = v128.load(sums, 80);
  let s6 = v128.load(sums, 96);
  let s7 = v128.load(sums, 112);
  for (let entry = list; entry < end; entry += ENTRY) {
    const value = v128.and(v128.load32_splat(entry), i32x4.splat(VALUE_BITS));
    const row = matrix + <usize>load<u16>(entry) * width;
    s0 = inline.always(addProduct(s0, value, v128.load(row, 0)));
    s1 = inline.always(addProduct(s1, value, v128.load(row, 16)));
    s2 = inline.always(addProduct(s2, value, v128.load(row, 32)));
    s3 = inline.always(addProduct(s3, value, v128.load(row, 48)));
    s4 = inline.always(addProduct(s4, value, v128.load(row, 64)));
    s5 = inline.always(addProduct(s5, value, v128.load(row, 80)));
    s6 = inline.always(addProduct(s6, value, v128.load(row, 96)));
    s7 = inline.always(addProduct(s7, value, v128.load(row, 112)));
  }
  v128.store(sums, s0, 0);
  v128.store(sums, s1, 16);
  v128.store(sums, s2, 32);
  v128.store(sums, s3, 48);
  v128.store(sums, s4, 64);
  v128.store(sums, s5, 80);
  v128.store(sums, s6, 96);
  v128.store(sums, s7, 112);
}

/** Runs the rows that the spans list through a network of two layers or more. */
export function forwardSparse(parameters: usize, rows: usize): void {
  const width = outputsOf(firstLayer) * F32;
  const biases = parameters + inputsOf(firstLayer) * width;
  const values = valuesOf(firstLayer);
  for (let row: usize = 0; row < rows; row++) {
    const span = spans + row * SPAN;
    const sums = values + row * width;
    for (let at: usize = 0; at < width; at += VECTOR) v128.store(sums + at, v128.load(biases + at));
    for (let tile: usize = 0; tile < width; tile += TILE)
      addRows(sums + tile, load<usize>(span), load<usize>(span, 4), parameters + tile, width);
    for (let at = sums; at < sums + width; at += VECTOR)
      v128.store(at, f32x4.pmax(f32x4.splat(0), v128.load(at)));
  }
  forwardFrom(firstLayer + LAYER, parameters, values, rows);
}

function listColumns(rows: usize): void {
  for (let input: usize = 0; input < inputsOf(firstLayer); input++)
    store<usize>(columnEnds + input * 4, columns + input * columnBytes);
  for (let row: usize = 0; row < rows; row++) {
    const last = load<usize>(spans + row * SPAN, 4);
    for (let entry = load<usize>(spans + row * SPAN); entry < last; entry += ENTRY) {
      const endAt = columnEnds + <usize>load<u16>(entry) * 4;
      const end = load<usize>(endAt);
      store<u32>(end, (load<u32>(entry) & VALUE_BITS) | <u32>row);
      store<usize>(endAt, end + ENTRY);
    }
  }
}

/** Adds to `totals` the gradients of the rows that were last run forward, given the last layer's slopes. */
export function backwardSparse(
  parameters: usize,
  rows: usize,
  gradients: usize,
  totals: usize,
  bytes: usize,
): void {
  const inputs = inputsOf(firstLayer);
  const width = outputsOf(firstLayer) * F32;
  const biases = inputs * width;
  backToFirst(parameters, rows, gradients);
  biasGradientsOf(firstLayer, rows, gradients + biases);
  addAsWhole(gradients + biases, totals + biases, bytes - biases);

  listColumns(rows);
  for (let input: usize = 0; input < inputs; input++) {
    const list = columns + input * columnBytes;
    const end = load<usize>(columnEnds + input * 4);
    if (end === list) continue;
    for (let at: usize = 0; at < width; at += VECTOR) v128.store(gradients + at, f32x4.splat(0));
    for (let tile: usize = 0; tile < width; tile += TILE)
      addRows(gradients + tile, list, end, slopesOf(firstLayer) + tile, width);
    addAsWhole(gradients, totals + input * width, width);
  }
}
