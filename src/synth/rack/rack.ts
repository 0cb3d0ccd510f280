import { CHANNELS } from '../signals.ts';
import { Drum, Envelope, Filter, Oscillator, type RackModule, Scale, Speakers } from './modules.ts';
import { INPUTS, KNOB_IDS, KNOBS, OUTPUTS, type PanelName } from './panels.ts';

/** Web Audio's own block. A cable that leads back to an earlier module is late by one. */
export const BLOCK = 128;

export interface Wiring {
  /** By `KNOB_IDS`. */
  readonly knobs: Float64Array;
  /** For each cable, an index into `OUTPUTS` and then one into `INPUTS`. */
  readonly cables: Uint8Array;
}

interface Slot {
  readonly module: RackModule | undefined;
  readonly inputs: readonly Float32Array[];
  readonly outputs: readonly Float32Array[];
  readonly knobs: Float64Array;
  /** The index in `INPUTS` of its first input. */
  readonly firstInput: number;
}

const blank = (): Float32Array => new Float32Array(BLOCK);

/** The modules and their cables, a block at a time. */
export class Rack {
  /** Write a block of the snake's `CHANNELS` here before each `render`. */
  readonly sources: readonly Float32Array[];
  readonly speakers: readonly Float32Array[] = [blank(), blank()];
  readonly scope: Float32Array;
  readonly #outputs = OUTPUTS.map(blank);
  readonly #knobs = Float64Array.from(KNOBS, ({ initial }) => initial);
  readonly #slots: Slot[];
  #cables: Uint8Array = new Uint8Array();

  constructor(rate: number) {
    const inputs = INPUTS.map(blank);
    const slotOf = (name: PanelName, module?: RackModule): Slot => {
      const isOwn = (id: string): boolean => id.startsWith(`${name}.`);
      const outputs = this.#outputs.filter((_, index) => isOwn(OUTPUTS[index]));
      return {
        module,
        inputs: inputs.filter((_, index) => isOwn(INPUTS[index])),
        outputs: name === 'speakers' ? this.speakers : outputs,
        knobs: this.#knobs.subarray(KNOB_IDS.findIndex(isOwn)),
        firstInput: INPUTS.findIndex(isOwn),
      };
    };
    this.#slots = [
      slotOf('scale', new Scale()),
      slotOf('oscillator', new Oscillator(rate)),
      slotOf('filter', new Filter(rate)),
      slotOf('envelope', new Envelope(rate)),
      slotOf('drum', new Drum(rate)),
      slotOf('scope'),
      slotOf('speakers', new Speakers(rate)),
    ];
    this.scope = inputs[INPUTS.indexOf('scope.in')];
    // The snake's outputs come first, after its video, and then the clock's.
    this.sources = this.#outputs.slice(1, 1 + CHANNELS.length);
  }

  rewire({ knobs, cables }: Wiring): void {
    this.#knobs.set(knobs);
    this.#cables = cables;
  }

  render(): void {
    for (let index = 0; index < this.#slots.length; index++) {
      const { module, inputs, outputs, knobs, firstInput } = this.#slots[index];
      for (let jack = 0; jack < inputs.length; jack++) this.#gather(firstInput + jack, inputs[jack]);
      module?.render(inputs, outputs, knobs);
    }
  }

  /** An input is the sum of its cables. */
  #gather(input: number, into: Float32Array): void {
    const cables = this.#cables;
    let isEmpty = true;
    for (let cable = 0; cable < cables.length; cable += 2) {
      if (cables[cable + 1] !== input) continue;
      const source = this.#outputs[cables[cable]];
      if (isEmpty) into.set(source);
      else for (let sample = 0; sample < BLOCK; sample++) into[sample] += source[sample];
      isEmpty = false;
    }
    if (isEmpty) into.fill(0);
  }
}
