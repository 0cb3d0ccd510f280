import { INPUTS, KNOB_IDS, KNOBS, OUTPUTS, type PanelName, SCALES } from './panels.ts';
import { CHANNELS } from './signals.ts';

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

/** How a sound gets to the speakers, if it does: with or without the envelope's amplifier on the way. */
export interface SoundPath {
  readonly isDirect: boolean;
  readonly isShaped: boolean;
}

/** The inputs that pass sound on, and to where. At any other it is only a gate or a CV. */
const THROUGH: Readonly<Record<string, string>> = {
  'filter.in': 'filter.out',
  'envelope.in': 'envelope.out',
};

function routeOf(cables: Uint8Array, source: string): SoundPath {
  const route = { isDirect: false, isShaped: false };
  function follow(path: readonly string[]): void {
    for (let cable = 0; cable < cables.length; cable += 2) {
      if (OUTPUTS[cables[cable]] !== path[0]) continue;
      const input = INPUTS[cables[cable + 1]];
      if (input.startsWith('speakers.'))
        route[path.includes('envelope.out') ? 'isShaped' : 'isDirect'] = true;
      else if (input in THROUGH && !path.includes(THROUGH[input])) follow([THROUGH[input], ...path]);
    }
  }
  follow([source]);
  return route;
}

const routesOf = (cables: Uint8Array): Record<'oscillator' | 'snake' | 'gated' | 'drum', SoundPath> => ({
  oscillator: routeOf(cables, 'oscillator.out'),
  snake: routeOf(cables, 'snake.snake'),
  gated: routeOf(cables, 'snake.gated'),
  drum: routeOf(cables, 'drum.out'),
});

const MIDDLE_C_NOTE = 60;
const OCTAVE_KNOB = KNOB_IDS.indexOf('oscillator.octave');

const blank = (): Float32Array => new Float32Array(BLOCK);

/** The modules and their cables, a block at a time. */
export class Rack {
  /** Write a block of the snake's `CHANNELS` here before each `render`. */
  readonly sources: readonly Float32Array[];
  readonly speakers: readonly Float32Array[] = [blank(), blank()];
  readonly scope: Float32Array;
  readonly rate: number;
  /** The envelope's level in the last block, and those of the kick, the snare and the hat. */
  readonly envelope: Float32Array;
  readonly drums: readonly Float32Array[] = [blank(), blank(), blank()];
  routes = routesOf(new Uint8Array());
  readonly #pitch: Float32Array;
  readonly #outputs = OUTPUTS.map(blank);
  readonly #knobs = Float64Array.from(KNOBS, ({ initial }) => initial);
  readonly #slots: Slot[];
  #cables: Uint8Array = new Uint8Array();

  constructor(rate: number) {
    const inputs = INPUTS.map(blank);
    const slotOf = (name: PanelName, module?: RackModule, inner: readonly Float32Array[] = []): Slot => {
      const isOwn = (id: string): boolean => id.startsWith(`${name}.`);
      const outputs = this.#outputs.filter((_, index) => isOwn(OUTPUTS[index]));
      return {
        module,
        inputs: inputs.filter((_, index) => isOwn(INPUTS[index])),
        outputs: [...outputs, ...inner],
        knobs: this.#knobs.subarray(KNOB_IDS.findIndex(isOwn)),
        firstInput: INPUTS.findIndex(isOwn),
      };
    };
    this.#slots = [
      slotOf('scale', new Scale()),
      slotOf('oscillator', new Oscillator(rate)),
      slotOf('filter', new Filter(rate)),
      slotOf('envelope', new Envelope(rate)),
      slotOf('drum', new Drum(rate), this.drums),
      slotOf('scope'),
      slotOf('speakers', new Speakers(rate), this.speakers),
    ];
    this.scope = inputs[INPUTS.indexOf('scope.in')];
    this.rate = rate;
    this.envelope = this.#outputs[OUTPUTS.indexOf('envelope.level')];
    this.#pitch = inputs[INPUTS.indexOf('oscillator.pitch')];
    // The snake's outputs come first, after its video, and then the clock's.
    this.sources = this.#outputs.slice(1, 1 + CHANNELS.length);
  }

  rewire({ knobs, cables }: Wiring): void {
    this.#knobs.set(knobs);
    this.#cables = cables;
    this.routes = routesOf(cables);
  }

  /** The oscillator's pitch at a sample of the last block, as MIDI counts. */
  oscillatorNote(sample: number): number {
    return MIDDLE_C_NOTE + semitonesOf(this.#pitch[sample], this.#knobs[OCTAVE_KNOB]);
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

// The modules beside the snake. Each keeps its outputs within ±1 whatever it is fed, so no loop can run away.

type Samples = readonly Float32Array[];

interface RackModule {
  /** Jacks and knobs come in the order of its panel. */
  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void;
}

/** A pitch CV of 1 is two octaves above middle C. */
const SEMITONES_A_UNIT = 24;
const MIDDLE_C = 261.6256;

const SCALE_NOTES = Object.values(SCALES);
const ARPEGGIO = [0, 2, 4, 2, 5, 4, 2, 3];

/** Keeps a decay from ending in denormal numbers, which are slow. */
const TINY = 1e-20;

const clip = (value: number): number => Math.max(-1, Math.min(1, value));

/** Fits a CV to a root and a scale. Each gate at `arp` moves on through a figure above that note. */
class Scale implements RackModule {
  #place = 0;
  #wasHigh = false;

  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void {
    const notes = SCALE_NOTES[knobs[1]];
    const cv = inputs[0];
    const gate = inputs[1];
    const pitch = outputs[0];
    for (let sample = 0; sample < pitch.length; sample++) {
      const isHigh = gate[sample] > 0.5;
      if (sample > 0 && isHigh === this.#wasHigh && cv[sample] === cv[sample - 1]) {
        pitch[sample] = pitch[sample - 1];
        continue;
      }
      if (isHigh && !this.#wasHigh) this.#place = (this.#place + 1) % ARPEGGIO.length;
      this.#wasHigh = isHigh;
      // From two octaves under the root to the root, which leaves room above for the figure.
      const degree = Math.round((clip(cv[sample]) + 1) * notes.length) + ARPEGGIO[this.#place];
      const octave = (degree / notes.length) | 0;
      pitch[sample] = clip((knobs[0] + 12 * (octave - 2) + notes[degree % notes.length]) / SEMITONES_A_UNIT);
    }
  }
}

/** The oscillator's pitch in semitones from middle C, given its input and its octave switch. */
const semitonesOf = (pitch: number, octave: number): number =>
  clip(pitch) * SEMITONES_A_UNIT + 12 * (octave - 2);

class Oscillator implements RackModule {
  readonly #rate: number;
  #phase = 0;

  constructor(rate: number) {
    this.#rate = rate;
  }

  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void {
    const out = outputs[0];
    let phase = this.#phase;
    let pitch = Number.NaN;
    let stride = 0;
    for (let sample = 0; sample < out.length; sample++) {
      if (inputs[0][sample] !== pitch) {
        pitch = inputs[0][sample];
        stride = Math.min(0.45, (MIDDLE_C * 2 ** (semitonesOf(pitch, knobs[0]) / 12)) / this.#rate);
      }
      // The saw's edge is rounded over a sample to each side, which takes out most of its aliasing.
      const after = phase < stride ? 1 - phase / stride : 0;
      const before = phase > 1 - stride ? 1 - (1 - phase) / stride : 0;
      const edge = after * after - before * before;
      if (knobs[1] === 0) out[sample] = 0.5 * (2 * phase - 1 + edge);
      else
        out[sample] = 0.5 * (knobs[1] === 1 ? 4 * Math.abs(phase - 0.5) - 1 : Math.sin(2 * Math.PI * phase));
      phase += stride;
      if (phase >= 1) phase--;
    }
    this.#phase = phase;
  }
}

/** A two-pole low-pass in the trapezoidal state-variable form, which stays stable however it is swept. */
class Filter implements RackModule {
  readonly #rate: number;
  #band = 0;
  #low = 0;

  constructor(rate: number) {
    this.#rate = rate;
  }

  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void {
    const out = outputs[0];
    const damping = 2 - 0.018 * knobs[1];
    const scale = Math.PI / this.#rate;
    let gain = 0;
    let divider = 1;
    for (let sample = 0; sample < out.length; sample++) {
      // A CV of 1 opens it by three octaves. Following that every few samples is smooth enough.
      if (sample % 16 === 0) {
        gain = Math.tan(Math.min(1.4, scale * knobs[0] * Math.exp(3 * Math.LN2 * clip(inputs[1][sample]))));
        divider = 1 / (1 + gain * (gain + damping));
      }
      const band = (this.#band + gain * (inputs[0][sample] + TINY - this.#low)) * divider;
      const low = this.#low + gain * band;
      this.#band = 2 * band - this.#band;
      this.#low = 2 * low - this.#low;
      out[sample] = clip(low);
    }
  }
}

/** An attack and a decay at each gate, with the amplifier that they open. */
class Envelope implements RackModule {
  readonly #samplesAMs: number;
  #level = 0;
  #isRising = false;
  #wasHigh = false;

  constructor(rate: number) {
    this.#samplesAMs = rate / 1000;
  }

  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void {
    const rise = 1 / (knobs[0] * this.#samplesAMs);
    const fall = Math.exp(-1 / (knobs[1] * this.#samplesAMs));
    for (let sample = 0; sample < outputs[0].length; sample++) {
      const isHigh = inputs[1][sample] > 0.5;
      this.#isRising = this.#level < 1 && (this.#isRising || (isHigh && !this.#wasHigh));
      this.#wasHigh = isHigh;
      this.#level = this.#isRising ? Math.min(1, this.#level + rise) : this.#level * fall + TINY;
      outputs[0][sample] = clip(inputs[0][sample] * this.#level);
      outputs[1][sample] = this.#level;
    }
  }
}

/** A kick that falls in pitch, and a snare and a hat made of noise. After its jack come the levels of those three. */
class Drum implements RackModule {
  readonly #rate: number;
  readonly #levels = new Float64Array(3);
  readonly #wasHigh = new Uint8Array(3);
  readonly #noiseState = Int32Array.of(1);
  #phase = 0;
  #lastNoise = 0;

  constructor(rate: number) {
    this.#rate = rate;
  }

  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void {
    for (let voice = 0; voice < 3; voice++) this.#strike(voice, inputs[voice], outputs[1 + voice], knobs);
    const out = outputs[0];
    const kicks = outputs[1];
    const snares = outputs[2];
    const hats = outputs[3];
    for (let sample = 0; sample < out.length; sample++) {
      if (kicks[sample] === 1) this.#phase = 0;
      const square = kicks[sample] * kicks[sample];
      this.#phase += (knobs[0] * (1 + 2 * square * square)) / this.#rate;
      if (this.#phase >= 1) this.#phase--;
      this.#noiseState[0] = Math.imul(this.#noiseState[0], 1_664_525) + 1_013_904_223;
      const noise = this.#noiseState[0] / 2 ** 31;
      const kick = 0.5 * kicks[sample] * Math.sin(2 * Math.PI * this.#phase);
      out[sample] = kick + 0.3 * snares[sample] * noise + 0.08 * hats[sample] * (noise - this.#lastNoise);
      this.#lastNoise = noise;
    }
  }

  /** A voice's level jumps to 1 as its gate rises, and then falls. */
  #strike(voice: number, gate: Float32Array, levels: Float32Array, knobs: Float64Array): void {
    const fall = Math.exp((-1000 * (1 + voice * voice)) / (knobs[1] * this.#rate));
    let level = this.#levels[voice];
    let wasHigh = this.#wasHigh[voice];
    for (let sample = 0; sample < levels.length; sample++) {
      const isHigh = +(gate[sample] > 0.5);
      level = isHigh > wasHigh ? 1 : level * fall + TINY;
      wasHigh = isHigh;
      levels[sample] = level;
    }
    this.#levels[voice] = level;
    this.#wasHigh[voice] = wasHigh;
  }
}

/** No patch can send the speakers more than this. */
export const CEILING = 0.5;

/** Takes out any steady voltage, and bends what is left so that it never passes the ceiling. */
class Speakers implements RackModule {
  readonly #settling: number;
  readonly #steady = new Float64Array(2);

  constructor(rate: number) {
    this.#settling = (2 * Math.PI * 10) / rate;
  }

  render(inputs: Samples, outputs: Samples, knobs: Float64Array): void {
    for (let side = 0; side < 2; side++) {
      const out = outputs[side];
      for (let sample = 0; sample < out.length; sample++) {
        const moving = inputs[2 * side][sample] + inputs[1][sample] + TINY - this.#steady[side];
        this.#steady[side] += moving * this.#settling;
        out[sample] = ((knobs[0] / 100) * CEILING * 2 * moving) / Math.sqrt(1 + 4 * moving * moving);
      }
    }
  }
}
