// Matrices are rows of f32. Every width is a multiple of 4, and so is every count of rows.

/** Bytes in an f32, and in a vector of four. */
export const F32: usize = 4;
export const VECTOR: usize = 16;

/** What `multiply` does with each sum before storing it. */
export const AS_IS = 0;
export const RELU = 1;
/** Zero wherever the unit's own output, read from `gates`, was zero: the slope of ReLU. */
export const GATED = 2;

export function addProduct(sum: v128, a: v128, b: v128): v128 {
  return f32x4.add(sum, f32x4.mul(a, b));
}

function finish(sum: v128, at: usize, mode: i32, toGates: usize): void {
  const zero = f32x4.splat(0);
  if (mode === RELU) v128.store(at, f32x4.pmax(zero, sum));
  else if (mode === GATED) v128.store(at, v128.and(sum, f32x4.gt(v128.load(at + toGates), zero)));
  else v128.store(at, sum);
}

/**
 * C[row] = start + the sum over k of A(row, k) x B[k], where A is read through strides so that it may be a
 * transpose. Tiles of four rows by eight columns keep eight sums in registers, enough to hide an add's
 * latency. A `start` of 0 means zeros.
 */
export function multiply(
  c: usize,
  a: usize,
  rowStride: usize,
  kStride: usize,
  b: usize,
  rows: usize,
  depth: usize,
  columns: usize,
  start: usize,
  mode: i32,
  gates: usize,
): void {
  const width = columns * F32;
  const end = b + depth * width;
  const toGates = gates - c;
  for (let row: usize = 0; row < rows; row += 4) {
    const top = a + row * rowStride;
    let column: usize = 0;
    for (; column + VECTOR < width; column += 2 * VECTOR) {
      let l0 = start ? v128.load(start + column) : f32x4.splat(0);
      let r0 = start ? v128.load(start + column, VECTOR) : f32x4.splat(0);
      let l1 = l0;
      let r1 = r0;
      let l2 = l0;
      let r2 = r0;
      let l3 = l0;
      let r3 = r0;
      let from = top;
      let line = b + column;
      do {
        const left = v128.load(line);
        const right = v128.load(line, VECTOR);
        let factor = v128.load32_splat(from);
        l0 = inline.always(addProduct(l0, factor, left));
        r0 = inline.always(addProduct(r0, factor, right));
        factor = v128.load32_splat(from + rowStride);
        l1 = inline.always(addProduct(l1, factor, left));
        r1 = inline.always(addProduct(r1, factor, right));
        factor = v128.load32_splat(from + 2 * rowStride);
        l2 = inline.always(addProduct(l2, factor, left));
        r2 = inline.always(addProduct(r2, factor, right));
        factor = v128.load32_splat(from + 3 * rowStride);
        l3 = inline.always(addProduct(l3, factor, left));
        r3 = inline.always(addProduct(r3, factor, right));
        from += kStride;
        line += width;
      } while (line < end);
      const at = c + row * width + column;
      inline.always(finishColumn(l0, l1, l2, l3, at, width, mode, toGates));
      inline.always(finishColumn(r0, r1, r2, r3, at + VECTOR, width, mode, toGates));
    }

    if (column < width) {
      let s0 = start ? v128.load(start + column) : f32x4.splat(0);
      let s1 = s0;
      let s2 = s0;
      let s3 = s0;
      for (let from = top, line = b + column; line < end; from += kStride, line += width) {
        const only = v128.load(line);
        s0 = inline.always(addProduct(s0, v128.load32_splat(from), only));
        s1 = inline.always(addProduct(s1, v128.load32_splat(from + rowStride), only));
        s2 = inline.always(addProduct(s2, v128.load32_splat(from + 2 * rowStride), only));
        s3 = inline.always(addProduct(s3, v128.load32_splat(from + 3 * rowStride), only));
      }
      inline.always(finishColumn(s0, s1, s2, s3, c + row * width + column, width, mode, toGates));
    }
  }
}

function finishColumn(
  s0: v128,
  s1: v128,
  s2: v128,
  s3: v128,
  at: usize,
  width: usize,
  mode: i32,
  toGates: usize,
): void {
  inline.always(finish(s0, at, mode, toGates));
  inline.always(finish(s1, at + width, mode, toGates));
  inline.always(finish(s2, at + 2 * width, mode, toGates));
  inline.always(finish(s3, at + 3 * width, mode, toGates));
}
