// A network's dense layers, forward and back.
import { AS_IS, F32, GATED, multiply, RELU, VECTOR } from './matrix';

/** One layer's shape and the addresses of its matrices, as ../layout.ts writes them. */
export function inputsOf(layer: usize): usize {
  return load<usize>(layer, 0);
}
export function outputsOf(layer: usize): usize {
  return load<usize>(layer, 4);
}
/** Within a block of parameters: the weights as [input][output], then the biases. */
export function offsetOf(layer: usize): usize {
  return load<usize>(layer, 8);
}
/** [batch][output] */
export function valuesOf(layer: usize): usize {
  return load<usize>(layer, 12);
}
/** [batch][output]: the loss's slope with respect to each unit's sum. */
export function slopesOf(layer: usize): usize {
  return load<usize>(layer, 16);
}
export const LAYER: usize = 20;

export let firstLayer: usize;
export let lastLayer: usize;
export let scratch: usize;

export function configure(layers: usize, layerCount: usize, scratchAt: usize): void {
  firstLayer = layers;
  lastLayer = layers + (layerCount - 1) * LAYER;
  scratch = scratchAt;
}

/** Runs rows of a layer's inputs through it and all that follow. */
export function forwardFrom(first: usize, parameters: usize, inputs: usize, rows: usize): void {
  for (let layer = first, from = inputs; layer <= lastLayer; from = valuesOf(layer), layer += LAYER) {
    const depth = inputsOf(layer);
    const columns = outputsOf(layer);
    const weights = parameters + offsetOf(layer);
    const biases = weights + depth * columns * F32;
    const mode = layer < lastLayer ? RELU : AS_IS;
    multiply(valuesOf(layer), from, depth * F32, F32, weights, rows, depth, columns, biases, mode, 0);
  }
}

/** From the last layer's slopes, finds the gradients of every layer but the first, and the first one's slopes. */
export function backToFirst(parameters: usize, rows: usize, gradients: usize): void {
  for (let layer = lastLayer; layer > firstLayer; layer -= LAYER) {
    gradientsOf(layer, valuesOf(layer - LAYER), rows, gradients + offsetOf(layer));
    slopesBefore(layer, rows, parameters + offsetOf(layer));
  }
}

export function gradientsOf(layer: usize, from: usize, rows: usize, into: usize): void {
  const inputs = inputsOf(layer);
  const width = outputsOf(layer) * F32;
  const slopes = slopesOf(layer);
  multiply(into, from, F32, inputs * F32, slopes, inputs, rows, outputsOf(layer), 0, AS_IS, 0);
  biasGradientsOf(layer, rows, into + inputs * width);
}

export function biasGradientsOf(layer: usize, rows: usize, into: usize): void {
  const width = outputsOf(layer) * F32;
  const slopes = slopesOf(layer);
  for (let column: usize = 0; column < width; column += VECTOR) {
    let even = f32x4.splat(0);
    let odd = even;
    for (let at = slopes + column; at < slopes + rows * width; at += 2 * width) {
      even = f32x4.add(even, v128.load(at));
      odd = f32x4.add(odd, v128.load(at + width));
    }
    v128.store(into + column, f32x4.add(even, odd));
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
