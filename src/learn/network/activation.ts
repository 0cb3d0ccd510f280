export const ACTIVATIONS = ['relu', 'tanh', 'linear'] as const;
export type Activation = (typeof ACTIVATIONS)[number];

const f = Math.fround;

/** Past this, tanh is 1 to within float32's last digit. */
const SATURATED = 9;

/**
 * tanh to within 3e-7, in float32 arithmetic alone, since `Math.tanh` differs between browsers and C libraries:
 * the [5/4] Padé approximant at x / 4, then tanh 2x = 2 tanh x / (1 + tanh² x), twice. The badge has the same.
 */
export function tanh(x: number): number {
  if (Math.abs(x) > SATURATED) return Math.sign(x);
  const quarter = f(x / 4);
  const square = f(quarter * quarter);
  const above = f(f(f(square + 105) * square) + 945);
  const below = f(f(f(f(15 * square) + 420) * square) + 945);
  let result = f(quarter * f(above / below));
  result = f((result + result) / f(1 + f(result * result)));
  return f((result + result) / f(1 + f(result * result)));
}

/** Applies an activation in place. */
export function activate(activation: Activation, values: Float32Array): void {
  if (activation === 'relu') {
    for (let at = 0; at < values.length; at++) if (!(values[at] > 0)) values[at] = 0;
  } else if (activation === 'tanh') {
    for (let at = 0; at < values.length; at++) values[at] = tanh(values[at]);
  }
}
