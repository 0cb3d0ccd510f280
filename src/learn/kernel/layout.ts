import { emptyLayer, type Network } from '../network/network.ts';
import { wasmBytes } from './bytes.generated.ts';

/** The functions of assembly/index.ts, whose arguments are mostly addresses. */
export type Exports = Record<
  | 'configure'
  | 'adam'
  | 'configureBatch'
  | 'forward'
  | 'backpropagate'
  | 'configureSparse'
  | 'compact'
  | 'forwardSparse'
  | 'backwardSparse'
  | 'addTotals'
  | 'takeTotals'
  | 'scaleGradients',
  (...values: number[]) => number
>;

// Browsers and Node both have this, but only the DOM's types describe it.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Memory: new (limits: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: Exports };
};

const PAGE_BYTES = 65_536;

export const padded = (count: number, multiple = 4): number => Math.ceil(count / multiple) * multiple;

/** What Adam's update number `count`, from 1, takes as its rate and its epsilon, with the bias corrections in them. */
export function adamFactors(learningRate: number, count: number, epsilon: number): [number, number] {
  const correction = Math.sqrt(1 - 0.999 ** count);
  return [(learningRate * correction) / (1 - 0.9 ** count), epsilon * correction];
}

/** Where a network's parts lie in a kernel's memory. Take all that is needed, and then `start` the kernel. */
export class Layout {
  /** The size of one set of parameters, or of their gradients. */
  readonly blockBytes: number = 0;
  /** The addresses of the last layer's values, and of its slopes. */
  readonly outputs: number;
  readonly slopes: number;
  end = 64;
  readonly #sizes: readonly number[];
  readonly #widths: readonly number[];
  /** As assembly/layers.ts reads them: inputs, outputs, the offset within a block, values and slopes. */
  readonly #layers: number[][] = [];
  readonly #table: number;
  readonly #scratch: number;

  /** `sizes` counts the inputs and then each layer's units, and `widths` is the same with padding. */
  constructor(sizes: readonly number[], widths: readonly number[], rows: number) {
    this.#sizes = sizes;
    this.#widths = widths;
    for (const [index, outputs] of widths.slice(1).entries()) {
      const bytes = rows * outputs * 4;
      this.#layers.push([widths[index], outputs, this.blockBytes, this.take(bytes), this.take(bytes)]);
      this.blockBytes += (widths[index] + 1) * outputs * 4;
    }
    [this.outputs, this.slopes] = this.#layers[this.#layers.length - 1].slice(3);
    this.#table = this.take(this.#layers.length * 20);
    this.#scratch = this.take(Math.max(this.blockBytes, 2048));
  }

  take(bytes: number): number {
    const address = this.end;
    this.end += padded(bytes, 64);
    return address;
  }

  start(): { exports: Exports; buffer: ArrayBuffer } {
    const memory = new WebAssembly.Memory({ initial: Math.ceil(this.end / PAGE_BYTES) });
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(wasmBytes()), { env: { memory } });
    exports.configure(this.#table, this.#layers.length, this.#scratch);
    new Int32Array(memory.buffer, this.#table).set(this.#layers.flat());
    return { exports, buffer: memory.buffer };
  }

  /** A copy of a block as a network. */
  read(block: Float32Array): Network {
    const network = this.#sizes.slice(1).map((outputs, layer) => emptyLayer(this.#sizes[layer], outputs));
    this.eachParameter((at, layer, output, input) => {
      const { inputs, weights, bias } = network[layer];
      if (input === undefined) bias[output] = block[at];
      else weights[output * inputs + input] = block[at];
    });
    return network;
  }

  write(block: Float32Array, network: Network): void {
    this.eachParameter((at, layer, output, input) => {
      const { inputs, weights, bias } = network[layer];
      block[at] = input === undefined ? bias[output] : weights[output * inputs + input];
    });
  }

  /** Visits the real parameters of a block, and not the zeros that pad it. A bias has no input. */
  eachParameter(visit: (at: number, layer: number, output: number, input?: number) => void): void {
    this.#layers.forEach(([, width, offset], layer) => {
      const [inputs, outputs] = this.#sizes.slice(layer);
      const first = offset / 4;
      for (let output = 0; output < outputs; output++) {
        for (let input = 0; input < inputs; input++)
          visit(first + input * width + output, layer, output, input);
        visit(first + this.#widths[layer] * width + output, layer, output);
      }
    });
  }
}
