import { expect, test } from 'vitest';
import { createRandom, nextRandom, randomBelow } from '../../base/random.ts';
import { firstLargest } from '../actions.ts';
import { evaluator } from '../network/network.ts';
import { Kernel } from './kernel.ts';
import { adam, lossAndGradients, zerosLike } from './reference.ts';

const plain = (network) =>
  network.map(({ inputs, weights, bias }) => ({
    weights: Array.from(bias, (_, unit) => [...weights.subarray(unit * inputs, (unit + 1) * inputs)]),
    bias: [...bias],
  }));
const flat = (network) => network.flatMap(({ weights, bias }) => [...weights.flat(), ...bias]);

function largestGap(a, b) {
  const others = flat(b);
  return Math.max(...flat(a).map((value, at) => Math.abs(value - others[at])));
}

function setUp(sizes, batch) {
  const random = createRandom(sizes[0]);
  const senses = () => Float32Array.from({ length: sizes[0] }, () => randomBelow(random, 65) / 64);
  const memory = Array.from({ length: 50 }, () => ({
    senses: senses(),
    action: randomBelow(random, 3),
    reward: Math.fround(4 * nextRandom(random) - 2),
    next: senses(),
    future: randomBelow(random, 5) ? 0.875 : 0,
  }));
  const kernel = new Kernel(sizes, batch, memory.length);
  kernel.randomise(random);
  for (const [slot, transition] of memory.entries()) kernel.remember(slot, transition);
  return { kernel, memory };
}

test("the reference's gradients match finite differences", () => {
  const { kernel, memory } = setUp([11, 24, 24, 3], 8);
  const [network, target] = [plain(kernel.read('online')), plain(kernel.read('target'))];
  const batch = memory.slice(0, 6);
  const lossAt = (row, at, value) => {
    row[at] = value;
    return lossAndGradients(network, target, batch).loss;
  };
  const slopesOf = (row) =>
    row.map((value, at) => {
      const slope = (lossAt(row, at, value + 1e-6) - lossAt(row, at, value - 1e-6)) / 2e-6;
      row[at] = value;
      return slope;
    });
  const measured = network.map(({ weights, bias }) => ({
    weights: weights.map(slopesOf),
    bias: slopesOf(bias),
  }));
  expect(Math.max(...flat(measured))).toBeGreaterThan(0.05);
  expect(largestGap(measured, lossAndGradients(network, target, batch).gradients)).toBeLessThan(1e-7);
});

test.each([
  [[11, 24, 24, 3], 64],
  [[26, 32, 24, 3], 16],
  [[5, 10, 3], 8],
])('the kernel follows the reference for a %j network at batch %i', (sizes, batch) => {
  const { kernel, memory } = setUp(sizes, batch);
  const network = plain(kernel.read('online'));
  const [means, squares] = [zerosLike(network), zerosLike(network)];
  const [random, mirror] = [createRandom(9), createRandom(9)];
  let target = structuredClone(network);

  for (let count = 1; count <= 12; count++) {
    const drawn = Array.from({ length: batch }, () => memory[randomBelow(mirror, memory.length)]);
    const { loss, gradients } = lossAndGradients(network, target, drawn);
    adam({ network, gradients, means, squares }, 0.001, count);
    expect(kernel.update(random, memory.length, 0.001, count)).toBeCloseTo(loss, 4);
    if (count % 6 > 0) continue;
    expect(largestGap(plain(kernel.read('gradients')), gradients)).toBeLessThan(1e-5);
    expect(largestGap(plain(kernel.read('online')), network)).toBeLessThan(1e-5);
    kernel.syncTarget();
    target = structuredClone(network);
  }
});

test('the kernel chooses as the saved network does', () => {
  const { kernel, memory } = setUp([26, 32, 24, 3], 16);
  for (let count = 1; count <= 300; count++) kernel.update(createRandom(count), memory.length, 0.01, count);
  const evaluate = evaluator(kernel.read('online'));
  const chosen = memory.map(({ senses }) => kernel.bestAction(senses));
  expect(chosen).toEqual(memory.map(({ senses }) => firstLargest(evaluate(senses))));
  expect(new Set(chosen).size).toBe(3);
});

test("a dead unit's moments never become denormal", () => {
  const { kernel, memory } = setUp([11, 24, 24, 3], 8);
  const random = createRandom(1);
  kernel.update(random, memory.length, 0.001, 1);
  const blank = { ...memory[0], senses: new Float32Array(11), future: 0 };
  kernel.remember(0, blank);
  for (let count = 2; count <= 850; count++) kernel.update(random, 1, 0.001, count);
  const parameters = new Float32Array(kernel.state.slice(0, 4 * 4096).buffer);
  expect(parameters.filter((value) => value !== 0 && Math.abs(value) < 1e-37)).toHaveLength(0);
});
