// The network's weights as text: two printable characters each, as the digits of a fixed-point number.

const FIRST_DIGIT = '('.charCodeAt(0);
/** The digits stop short of the backslash. */
const BASE = 52;
const ZERO = BASE ** 2 / 2;
const STEPS_PER_UNIT = 200;

export function packWeights(weights: Float32Array): string {
  return Array.from(weights, (weight) => {
    const steps = Math.max(0, Math.min(2 * ZERO - 1, ZERO + Math.round(weight * STEPS_PER_UNIT)));
    return String.fromCharCode(FIRST_DIGIT + Math.floor(steps / BASE), FIRST_DIGIT + (steps % BASE));
  }).join('');
}

export function unpackWeights(text: string): Float32Array {
  const digit = (index: number): number => text.charCodeAt(index) - FIRST_DIGIT;
  return new Float32Array(text.length / 2).map(
    (_, index) => (digit(2 * index) * BASE + digit(2 * index + 1) - ZERO) / STEPS_PER_UNIT,
  );
}
