/** A network as the plain references take it. */
export const plain = (network) =>
  network.map(({ inputs, weights, bias }) => ({
    weights: Array.from(bias, (_, unit) => [...weights.subarray(unit * inputs, (unit + 1) * inputs)]),
    bias: [...bias],
  }));

export const flat = (network) => network.flatMap(({ weights, bias }) => [...weights.flat(), ...bias]);

export function largestGap(a, b) {
  const others = flat(b);
  return flat(a).reduce((most, value, at) => Math.max(most, Math.abs(value - others[at])), 0);
}
