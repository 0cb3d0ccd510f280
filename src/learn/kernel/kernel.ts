import { nextRandom, type Random, randomBelow } from '../../base/random.ts';
import { firstLargest } from '../actions.ts';
import type { Network } from '../network/network.ts';
import { SENSE_STEPS } from '../senses/rich.ts';
import { adamFactors, type Exports, Layout, padded } from './layout.ts';

const OUTCOME_BYTES = 12;

export interface Transition {
  readonly senses: Float32Array;
  readonly action: number;
  readonly reward: number;
  readonly next: Float32Array;
  /** What the next state's best value counts for: the discount, or 0 at the end of a game. */
  readonly future: number;
}

/** A network in training with its target, its optimiser and a replay memory, all inside WebAssembly. */
export class Kernel {
  /** Everything that changes as it learns, so that a checkpoint is a copy of these bytes. */
  readonly state: Uint8Array;
  readonly #sizes: readonly number[];
  readonly #batch: number;
  readonly #exports: Exports;
  readonly #bytes: Uint8Array;
  readonly #floats: Float32Array;
  readonly #samples: Int32Array;
  readonly #outputs: Float32Array;
  readonly #recordBytes: number;
  readonly #layout: Layout;
  readonly #at: Record<'states' | 'gradients' | 'online' | 'target' | 'means' | 'squares' | 'memory', number>;

  /** `sizes` counts the inputs and then each layer's units. `batch` is a multiple of 4. */
  constructor(sizes: readonly number[], batch: number, capacity: number) {
    const widths = sizes.map((size) => padded(size));
    const layout = new Layout(sizes, widths, batch);
    const [states, samples] = [layout.take(batch * widths[0] * 4), layout.take(batch * 16)];
    const [gradients, online, target, means, squares] = Array.from({ length: 5 }, () =>
      layout.take(layout.blockBytes),
    );
    this.#recordBytes = 2 * widths[0] + OUTCOME_BYTES;
    const memory = layout.take(capacity * this.#recordBytes);
    const { exports, buffer } = layout.start();
    exports.configureBatch(batch, states, samples);

    this.#exports = exports;
    this.#sizes = sizes;
    this.#batch = batch;
    this.#layout = layout;
    this.#at = { states, gradients, online, target, means, squares, memory };
    this.#bytes = new Uint8Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#samples = new Int32Array(buffer, samples, batch * 4);
    this.#outputs = new Float32Array(buffer, layout.outputs, 4);
    this.state = this.#bytes.subarray(online, layout.end);
  }

  /** Starts both networks at the same random weights, uniform within 1 / sqrt(inputs). */
  randomise(random: Random): void {
    this.#layout.eachParameter((at, layer) => {
      this.#floats[this.#at.online / 4 + at] = (2 * nextRandom(random) - 1) / Math.sqrt(this.#sizes[layer]);
    });
    this.syncTarget();
  }

  syncTarget(): void {
    this.#bytes.copyWithin(this.#at.target, this.#at.online, this.#at.online + this.#layout.blockBytes);
  }

  /** A copy of the network, of its target, or of the last update's gradients in a network's shape. */
  read(block: 'online' | 'target' | 'gradients'): Network {
    return this.#layout.read(this.#floats.subarray(this.#at[block] / 4));
  }

  bestAction(senses: Float32Array): number {
    this.#floats.set(senses, this.#at.states / 4);
    this.#exports.forward(this.#at.online, this.#at.states, 4);
    return firstLargest(this.#outputs);
  }

  remember(slot: number, { senses, action, reward, next, future }: Transition): void {
    const record = this.#at.memory + slot * this.#recordBytes;
    const width = (this.#recordBytes - OUTCOME_BYTES) / 2;
    for (let sense = 0; sense < senses.length; sense++) {
      this.#bytes[record + sense] = senses[sense] * SENSE_STEPS;
      this.#bytes[record + width + sense] = next[sense] * SENSE_STEPS;
    }
    const outcome = (record + 2 * width) / 4;
    this.#floats[outcome] = action;
    this.#floats[outcome + 1] = reward;
    this.#floats[outcome + 2] = future;
  }

  /** Makes update number `count`, from 1, on a batch drawn from the first `filled` slots. Returns its loss. */
  update(random: Random, filled: number, learningRate: number, count: number): number {
    const { memory, online, target, gradients, means, squares } = this.#at;
    for (let row = 0; row < this.#batch; row++) {
      this.#samples[4 * row] = memory + randomBelow(random, filled) * this.#recordBytes;
    }
    const loss = this.#exports.backpropagate(online, target, gradients, 1 / SENSE_STEPS);
    const factors = adamFactors(learningRate, count, 1e-8);
    this.#exports.adam(online, gradients, means, squares, this.#layout.blockBytes, factors[0], factors[1]);
    return loss;
  }
}
