import { nextRandom, type Random, randomBelow } from '../../base/random.ts';
import { firstLargest } from '../actions.ts';
import { emptyLayer, type Network } from '../network/network.ts';
import { SENSE_STEPS } from '../senses/rich.ts';
import { WASM_BYTES } from './bytes.generated.ts';

/** The functions of assembly/update.ts, whose arguments are mostly addresses. */
type Exports = Record<'configure' | 'forward' | 'backpropagate' | 'adam', (...values: number[]) => number>;

// Browsers and Node both have this, but only the DOM's types describe it.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Exports };
};

const PAGE_BYTES = 65_536;
const OUTCOME_BYTES = 12;

const padded = (count: number): number => Math.ceil(count / 4) * 4;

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
  readonly #blockBytes: number;
  /** Where each layer's parameters begin within a block of them. */
  readonly #offsets: number[] = [];
  readonly #at: Record<'states' | 'gradients' | 'online' | 'target' | 'means' | 'squares' | 'memory', number>;

  /** `sizes` counts the inputs and then each layer's units. `batch` is a multiple of 4. */
  constructor(sizes: readonly number[], batch: number, capacity: number) {
    const widths = sizes.map(padded);
    let end = 64;
    const take = (bytes: number): number => {
      const address = end;
      end += Math.ceil(bytes / 64) * 64;
      return address;
    };

    let blockBytes = 0;
    const layers = widths.slice(1).map((outputs, index) => {
      this.#offsets.push(blockBytes);
      blockBytes += (widths[index] + 1) * outputs * 4;
      return [
        widths[index],
        outputs,
        this.#offsets[index],
        take(batch * outputs * 4),
        take(batch * outputs * 4),
      ];
    });
    const [table, scratch] = [take(layers.length * 20), take(Math.max(blockBytes, 2048))];
    const [states, samples] = [take(batch * widths[0] * 4), take(batch * 16)];
    const [gradients, online, target, means, squares] = Array.from({ length: 5 }, () => take(blockBytes));
    this.#recordBytes = 2 * widths[0] + OUTCOME_BYTES;
    const memory = take(capacity * this.#recordBytes);

    const heap = new WebAssembly.Memory({ initial: Math.ceil(end / PAGE_BYTES) });
    this.#exports = new WebAssembly.Instance(new WebAssembly.Module(WASM_BYTES), {
      env: { memory: heap },
    }).exports;
    this.#exports.configure(table, layers.length, batch, states, samples, scratch);
    new Int32Array(heap.buffer, table).set(layers.flat());

    this.#sizes = sizes;
    this.#batch = batch;
    this.#blockBytes = blockBytes;
    this.#at = { states, gradients, online, target, means, squares, memory };
    this.#bytes = new Uint8Array(heap.buffer);
    this.#floats = new Float32Array(heap.buffer);
    this.#samples = new Int32Array(heap.buffer, samples, batch * 4);
    this.#outputs = new Float32Array(heap.buffer, layers[layers.length - 1][3], 4);
    this.state = this.#bytes.subarray(online, end);
  }

  /** Starts both networks at the same random weights, uniform within 1 / sqrt(inputs). */
  randomise(random: Random): void {
    this.#eachParameter(this.#at.online, (at, layer) => {
      this.#floats[at] = (2 * nextRandom(random) - 1) / Math.sqrt(this.#sizes[layer]);
    });
    this.syncTarget();
  }

  syncTarget(): void {
    this.#bytes.copyWithin(this.#at.target, this.#at.online, this.#at.online + this.#blockBytes);
  }

  /** A copy of the network, of its target, or of the last update's gradients in a network's shape. */
  read(block: 'online' | 'target' | 'gradients'): Network {
    const network = this.#sizes.slice(1).map((outputs, layer) => emptyLayer(this.#sizes[layer], outputs));
    this.#eachParameter(this.#at[block], (at, layer, output, input) => {
      const { inputs, weights, bias } = network[layer];
      if (input === undefined) bias[output] = this.#floats[at];
      else weights[output * inputs + input] = this.#floats[at];
    });
    return network;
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
    const correction = Math.sqrt(1 - 0.999 ** count);
    const rate = (learningRate * correction) / (1 - 0.9 ** count);
    this.#exports.adam(online, gradients, means, squares, this.#blockBytes, rate, 1e-8 * correction);
    return loss;
  }

  /** Visits the real parameters of a block, and not the zeros that pad it. A bias has no input. */
  #eachParameter(
    block: number,
    visit: (at: number, layer: number, output: number, input?: number) => void,
  ): void {
    this.#offsets.forEach((offset, layer) => {
      const [inputs, outputs] = this.#sizes.slice(layer);
      const first = (block + offset) / 4;
      for (let output = 0; output < outputs; output++) {
        for (let input = 0; input < inputs; input++)
          visit(first + input * padded(outputs) + output, layer, output, input);
        visit(first + padded(inputs) * padded(outputs) + output, layer, output);
      }
    });
  }
}
