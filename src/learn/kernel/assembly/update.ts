// One DQN update in WebAssembly SIMD, written in AssemblyScript. ../kernel.ts lays out the memory, and
// ../../reference.ts is the same sum in plain TypeScript.
//
// Matrices are rows of f32. Every width is a multiple of 4, and so is the batch.

/** Bytes in an f32, and in a vector of four. */
const F32: usize = 4;
const VECTOR: usize = 16;

/** What `multiply` does with each sum before storing it. */
const AS_IS = 0;
const RELU = 1;
/** Zero wherever the unit's own output, read from `gates`, was zero: the slope of ReLU. */
const GATED = 2;

/** One layer's shape and the addresses of its matrices, as kernel.ts writes them. */
function inputsOf(layer: usize): usize {
  return load<usize>(layer, 0);
}
function outputsOf(layer: usize): usize {
  return load<usize>(layer, 4);
}
/** Within a block of parameters: the weights as [input][output], then the biases. */
function offsetOf(layer: usize): usize {
  return load<usize>(layer, 8);
}
/** [batch][output] */
function valuesOf(layer: usize): usize {
  return load<usize>(layer, 12);
}
/** [batch][output]: the loss's slope with respect to each unit's sum. */
function slopesOf(layer: usize): usize {
  return load<usize>(layer, 16);
}
const LAYER: usize = 20;

/** One sample of the batch: its record's address, which kernel.ts draws, and what is worked out from it. */
const RECORD: usize = 0;
const STATE_ROW: usize = 4;
const NEXT_ROW: usize = 8;
const WANTED: usize = 12;
const SAMPLE: usize = 16;

let firstLayer: usize;
let lastLayer: usize;
let batch: usize;
let states: usize;
let samples: usize;
let scratch: usize;

export function configure(
  layers: usize,
  layerCount: usize,
  batchSize: usize,
  statesAt: usize,
  samplesAt: usize,
  scratchAt: usize,
): void {
  firstLayer = layers;
  lastLayer = layers + (layerCount - 1) * LAYER;
  batch = batchSize;
  states = statesAt;
  samples = samplesAt;
  scratch = scratchAt;
}

function addProduct(sum: v128, a: v128, b: v128): v128 {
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
function multiply(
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

/** Runs rows of inputs through the network whose parameters are at `parameters`. */
export function forward(parameters: usize, inputs: usize, rows: usize): void {
  for (let layer = firstLayer, from = inputs; layer <= lastLayer; from = valuesOf(layer), layer += LAYER) {
    const depth = inputsOf(layer);
    const columns = outputsOf(layer);
    const weights = parameters + offsetOf(layer);
    const biases = weights + depth * columns * F32;
    const mode = layer < lastLayer ? RELU : AS_IS;
    multiply(valuesOf(layer), from, depth * F32, F32, weights, rows, depth, columns, biases, mode, 0);
  }
}

/**
 * Unpacks one state of each drawn record into rows of f32, and returns how many, rounded up to 4. Equal
 * states share a row, which with basic senses halves the work. Each sample's row is noted at `rowField`.
 */
function gather(skip: usize, into: usize, rowField: usize, senseUnit: f32): usize {
  const senses = inputsOf(firstLayer);
  const unit = f32x4.splat(senseUnit);
  // The row last seen with each hash, and where each row came from. Stale entries just fail to match.
  const rowByHash = scratch;
  const sources = scratch + 1024;
  let rows: usize = 0;
  for (let sample = samples; sample < samples + batch * SAMPLE; sample += SAMPLE) {
    const state = load<usize>(sample, RECORD) + skip;
    let hash: u32 = 0;
    for (let sense: usize = 0; sense < senses; sense += 4)
      hash = (rotl(hash, 13) ^ load<u32>(state + sense)) * 0x9e3779b1;
    let row = <usize>load<u8>(rowByHash + (hash >> 22));
    if (row >= rows || !inline.always(areEqual(state, load<usize>(sources + row * 4), senses))) {
      row = rows++;
      store<u8>(rowByHash + (hash >> 22), <u8>row);
      store<usize>(sources + row * 4, state);
      for (let sense: usize = 0; sense < senses; sense += 4) {
        v128.store(into + (row * senses + sense) * F32, f32x4.mul(inline.always(widen(state + sense)), unit));
      }
    }
    store<usize>(sample + rowField, row);
  }
  return (rows + 3) & ~3;
}

function areEqual(a: usize, b: usize, bytes: usize): bool {
  let difference: u32 = 0;
  for (let at: usize = 0; at < bytes; at += 4) difference |= load<u32>(a + at) ^ load<u32>(b + at);
  return difference === 0;
}

function widen(fourBytes: usize): v128 {
  return f32x4.convert_i32x4_s(
    i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(v128.load32_zero(fourBytes))),
  );
}

/**
 * Fills `gradients` for the drawn samples, and returns their mean squared error. A record is a byte for each
 * sense of a state and of the next, then three f32: the action, the reward, and what the future counts for.
 * The last layer is four wide.
 */
export function backpropagate(parameters: usize, target: usize, gradients: usize, senseUnit: f32): f32 {
  const senses = inputsOf(firstLayer);
  const values = valuesOf(lastLayer);
  const slopes = slopesOf(lastLayer);
  const end = samples + batch * SAMPLE;

  forward(target, states, gather(senses, states, NEXT_ROW, senseUnit));
  for (let sample = samples; sample < end; sample += SAMPLE) {
    const outcome = load<usize>(sample, RECORD) + 2 * senses;
    const next = values + load<usize>(sample, NEXT_ROW) * VECTOR;
    const best = f32x4.pmax(
      v128.load32_zero(next),
      f32x4.pmax(v128.load32_zero(next, 4), v128.load32_zero(next, 8)),
    );
    store<f32>(sample, load<f32>(outcome, 4) + load<f32>(outcome, 8) * f32x4.extract_lane(best, 0), WANTED);
  }

  const rows = gather(0, states, STATE_ROW, senseUnit);
  forward(parameters, states, rows);
  for (let row: usize = 0; row < rows; row++) v128.store(slopes + row * VECTOR, f32x4.splat(0));
  let loss: f32 = 0;
  for (let sample = samples; sample < end; sample += SAMPLE) {
    const action = <usize>(<i32>load<f32>(load<usize>(sample, RECORD) + 2 * senses));
    const chosen = load<usize>(sample, STATE_ROW) * VECTOR + action * F32;
    const error = load<f32>(values + chosen) - load<f32>(sample, WANTED);
    loss += error * error;
    store<f32>(slopes + chosen, load<f32>(slopes + chosen) + error * (2 / <f32>batch));
  }

  for (let layer = lastLayer; layer > firstLayer; layer -= LAYER) {
    gradientsOf(layer, valuesOf(layer - LAYER), rows, gradients + offsetOf(layer));
    slopesBefore(layer, rows, parameters + offsetOf(layer));
  }
  gradientsOf(firstLayer, states, rows, gradients + offsetOf(firstLayer));
  return loss / <f32>batch;
}

function gradientsOf(layer: usize, from: usize, rows: usize, into: usize): void {
  const inputs = inputsOf(layer);
  const width = outputsOf(layer) * F32;
  const slopes = slopesOf(layer);
  multiply(into, from, F32, inputs * F32, slopes, inputs, rows, outputsOf(layer), 0, AS_IS, 0);
  for (let column: usize = 0; column < width; column += VECTOR) {
    let even = f32x4.splat(0);
    let odd = even;
    for (let at = slopes + column; at < slopes + rows * width; at += 2 * width) {
      even = f32x4.add(even, v128.load(at));
      odd = f32x4.add(odd, v128.load(at + width));
    }
    v128.store(into + inputs * width + column, f32x4.add(even, odd));
  }
}

/** Carries a layer's slopes back to the one before, through its weights transposed. */
function slopesBefore(layer: usize, rows: usize, weights: usize): void {
  const inputs = inputsOf(layer);
  const outputs = outputsOf(layer);
  const width = outputs * F32;
  for (let input: usize = 0; input < inputs; input += 4) {
    for (let output: usize = 0; output < outputs; output++) {
      const from = weights + input * width + output * F32;
      let column = v128.load32_zero(from);
      column = v128.load32_lane(from + width, column, 1);
      column = v128.load32_lane(from + 2 * width, column, 2);
      column = v128.load32_lane(from + 3 * width, column, 3);
      v128.store(scratch + (output * inputs + input) * F32, column);
    }
  }
  const before = layer - LAYER;
  multiply(
    slopesOf(before),
    slopesOf(layer),
    width,
    F32,
    scratch,
    rows,
    outputs,
    inputs,
    0,
    GATED,
    valuesOf(before),
  );
}

/** A dead unit's moments decay into denormal numbers, which many processors handle very slowly. */
function flushed(moments: v128): v128 {
  return v128.and(moments, f32x4.gt(f32x4.abs(moments), f32x4.splat(1e-30)));
}

/** `rate` and `epsilon` come with Adam's bias corrections already in them. */
export function adam(
  parameters: usize,
  gradients: usize,
  means: usize,
  squares: usize,
  bytes: usize,
  rate: f32,
  epsilon: f32,
): void {
  for (let at: usize = 0; at < bytes; at += VECTOR) {
    const gradient = v128.load(gradients + at);
    const mean = addProduct(f32x4.mul(v128.load(means + at), f32x4.splat(0.9)), gradient, f32x4.splat(0.1));
    const square = addProduct(
      f32x4.mul(v128.load(squares + at), f32x4.splat(0.999)),
      f32x4.mul(gradient, gradient),
      f32x4.splat(0.001),
    );
    v128.store(means + at, flushed(mean));
    v128.store(squares + at, flushed(square));
    const change = f32x4.div(
      f32x4.mul(mean, f32x4.splat(rate)),
      f32x4.add(f32x4.sqrt(square), f32x4.splat(epsilon)),
    );
    v128.store(parameters + at, f32x4.sub(v128.load(parameters + at), change));
  }
}
