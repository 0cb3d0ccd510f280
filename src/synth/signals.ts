import { Events } from '../engine/position.ts';
import { TICK_RANGE } from './game.ts';

/** The six signals, in the order of a WAV file's channels. */
export const SIGNALS = ['pellet', 'death', 'dir_change', 'length_cv', 'snake', 'gated'] as const;
export type SignalName = (typeof SIGNALS)[number];

/** After those, two more gates: one on every step, and one on every fourth. */
export const CHANNELS = [...SIGNALS, 'step', 'beat'] as const;
const [PELLET, DEATH, DIR_CHANGE, LENGTH_CV, SNAKE, GATED, STEP, BEAT] = CHANNELS.keys();

export const STEPS_A_BEAT = 4;

/** A step is a sixteenth note. The same sum turns a tick into a tempo and a tempo into a tick. */
export const flipTempo = (tickOrTempo: number): number => 60_000 / STEPS_A_BEAT / tickOrTempo;
export const TEMPO_RANGE = { min: flipTempo(TICK_RANGE.max), max: flipTempo(TICK_RANGE.min) };

/** A sixteenth note at this tempo, halved or doubled until it is within the range of a tick. */
export function tickInTime(tempo: number): number {
  const tick = flipTempo(tempo);
  if (tick > TICK_RANGE.max) return tick / 2 ** Math.ceil(Math.log2(tick / TICK_RANGE.max));
  return tick * 2 ** Math.max(0, Math.ceil(Math.log2(TICK_RANGE.min / tick)));
}

const GATE_MS = 10;

const RAMP_MS = 20;

//        ____
//       /    \
//      /      `-.___
//     0  15  115     500 ms
const ATTACK_MS = 15;
export const PLATEAU_END_MS = 115;
export const DECAY_MS = 85;
const SILENT_MS = 500;
/** The decay is still at 1% when it must be silent, so its last moments fade to nothing. */
const FADE_MS = 5;

/** What the signals follow. */
export interface Stepper {
  readonly length: number;
  /** Plays a step, and returns its `Events`. */
  step(): number;
}

export function lengthCv(length: number): number {
  return Math.max(-1, Math.min(1, (length - 59.5) / 59.5));
}

/** Looked up, because a call that returns a fraction may allocate. */
const CV_BY_LENGTH = Float64Array.from({ length: 120 }, (_, length) => lengthCv(length));

/** A game's life as samples. It steps the game by the sample clock, live and offline alike. */
export class Signals {
  readonly #stepper: Stepper;
  readonly #rate: number;
  readonly #square: Square;
  /** How much of the way from its starting level to 1 the envelope is, at each sample after a pellet. */
  readonly #shape: Float32Array;
  readonly #attack: number;
  readonly #gate: number;
  readonly #ramp: number;
  /** By channel: samples for which each gate is still high. */
  readonly #gatesLeft = new Int32Array(CHANNELS.length);

  #tick: number = TICK_RANGE.initial;
  #now = 0;
  /** Steps are counted afresh from here whenever the tick changes. */
  #origin = 0;
  #stepsSinceOrigin = 0;
  #lastStep = 0;
  #steps = 0;

  #length: number;
  // A field that starts as undefined would box each fraction stored in it.
  #cv = 0;
  #cvFrom = 0;
  #cvAge: number;
  #level = 0;
  #levelFrom = 0;
  #envelopeAge: number;

  constructor(stepper: Stepper, rate: number) {
    const samples = (milliseconds: number): number => Math.round((milliseconds * rate) / 1000);
    this.#stepper = stepper;
    this.#rate = rate;
    this.#square = new Square(rate);
    this.#attack = samples(ATTACK_MS);
    this.#gate = samples(GATE_MS);
    this.#ramp = this.#cvAge = samples(RAMP_MS);
    this.#envelopeAge = samples(SILENT_MS);
    this.#shape = new Float32Array(this.#envelopeAge + 1).map((_, sample) => {
      const time = (1000 * sample) / rate;
      const decay = Math.exp(-Math.max(0, time - PLATEAU_END_MS) / DECAY_MS);
      return (
        Math.min(1, sample / this.#attack) *
        decay *
        Math.min(1, (this.#envelopeAge - sample) / samples(FADE_MS))
      );
    });
    this.#length = stepper.length;
    this.#cv = this.#cvFrom = lengthCv(this.#length);
  }

  set tick(milliseconds: number) {
    const tick = Math.max(TICK_RANGE.min, Math.min(TICK_RANGE.max, milliseconds || TICK_RANGE.min));
    if (tick === this.#tick) return;
    this.#tick = tick;
    this.#origin = this.#lastStep;
    this.#stepsSinceOrigin = 0;
    // The new tick may make a step overdue.
    if (this.#nextStep < this.#now) this.stepIn(0);
  }

  /** The next step falls after this many samples, and the count starts from it. */
  stepIn(samples: number): void {
    this.#origin = this.#now + samples;
    this.#stepsSinceOrigin = -1;
  }

  /** Writes the next samples of each of `CHANNELS`, between two indexes. */
  render(channels: readonly Float32Array[], from: number, to: number): void {
    while (from < to) {
      if (this.#nextStep === this.#now) this.#step();
      if (this.#stepper.length !== this.#length) {
        this.#length = this.#stepper.length;
        this.#cvFrom = this.#cv;
        this.#cvAge = 0;
      }
      const end = Math.min(to, from + this.#nextStep - this.#now) | 0;
      this.#renderGates(channels, from, end);
      this.#renderCv(channels[LENGTH_CV], from, end);
      this.#square.render(this.#length, channels[SNAKE], from, end);
      this.#renderGated(channels[SNAKE], channels[GATED], from, end);
      this.#now += end - from;
      from = end;
    }
  }

  get #nextStep(): number {
    return this.#origin + Math.round(((this.#stepsSinceOrigin + 1) * this.#tick * this.#rate) / 1000);
  }

  #step(): void {
    const events = this.#stepper.step();
    const gates = this.#gatesLeft;
    this.#stepsSinceOrigin++;
    this.#lastStep = this.#now;
    gates[STEP] = this.#gate;
    if (this.#steps === 0) gates[BEAT] = this.#gate;
    this.#steps = (this.#steps + 1) % STEPS_A_BEAT;
    if (events & Events.died) gates[DEATH] = this.#gate;
    if (events & Events.turned) gates[DIR_CHANGE] = this.#gate;
    if (events & Events.ate) {
      gates[PELLET] = this.#gate;
      this.#levelFrom = this.#level;
      this.#envelopeAge = 0;
    }
  }

  #renderGates(channels: readonly Float32Array[], from: number, to: number): void {
    for (let channel = 0; channel < channels.length; channel++) {
      if (channel >= LENGTH_CV && channel <= GATED) continue;
      const high = Math.min(this.#gatesLeft[channel], to - from);
      channels[channel].fill(1, from, from + high).fill(0, from + high, to);
      this.#gatesLeft[channel] -= high;
    }
  }

  #renderCv(into: Float32Array, from: number, to: number): void {
    const rise = CV_BY_LENGTH[Math.min(this.#length, CV_BY_LENGTH.length - 1)] - this.#cvFrom;
    for (let sample = from; sample < to; sample++) {
      into[sample] = this.#cvFrom + (rise * this.#cvAge) / this.#ramp;
      if (this.#cvAge < this.#ramp) this.#cvAge++;
    }
    this.#cv = this.#cvFrom + (rise * this.#cvAge) / this.#ramp;
  }

  #renderGated(wave: Float32Array, into: Float32Array, from: number, to: number): void {
    const shape = this.#shape;
    let level = this.#level;
    let age = this.#envelopeAge;
    for (let sample = from; sample < to; sample++) {
      level = age < this.#attack ? this.#levelFrom + (1 - this.#levelFrom) * shape[age] : shape[age];
      into[sample] = wave[sample] * level;
      if (age < shape.length - 1) age++;
    }
    this.#level = level;
    this.#envelopeAge = age;
  }
}

const TABLE = 2048;
const AMPLITUDE = 0.2;
const LOWEST_HERTZ = 110;
/** The same pitch, as MIDI counts. */
const LOWEST_NOTE = 45;
const START_LENGTH = 4;

/** Seven octaves. Past 14,080 Hz the pitch starts again this much lower. */
const SEMITONES = 84;

const hertzOf = (semitone: number): number => LOWEST_HERTZ * 2 ** (semitone / 12);

function semitoneOf(length: number): number {
  const above = length - START_LENGTH;
  return above === 0 ? 0 : ((above - 1) % SEMITONES) + 1;
}

export const squareNote = (length: number): number => LOWEST_NOTE + semitoneOf(length);

/**
 * A band-limited square wave, a semitone higher for each section. Each pitch has a table that holds only
 * the harmonics below half the sample rate, so there is nothing to alias.
 */
export class Square {
  readonly #tables = new Float32Array((SEMITONES + 1) * (TABLE + 1));
  readonly #strides = new Float64Array(SEMITONES + 1);
  #phase = 0;

  constructor(rate: number) {
    const sine = Float64Array.from({ length: TABLE }, (_, index) => Math.sin((2 * Math.PI * index) / TABLE));
    // From the top down, each pitch has the harmonics of the one above and perhaps a few more.
    const wave = new Float64Array(TABLE + 1);
    let harmonic = 1;
    for (let semitone = SEMITONES; semitone >= 0; semitone--) {
      for (; harmonic * hertzOf(semitone) < Math.min(rate / 2, 24_000); harmonic += 2) {
        const size = (4 * AMPLITUDE) / (Math.PI * harmonic);
        for (let index = 0; index <= TABLE; index++) wave[index] += size * sine[(harmonic * index) % TABLE];
      }
      this.#tables.set(wave, semitone * (TABLE + 1));
      this.#strides[semitone] = (TABLE * hertzOf(semitone)) / rate;
    }
  }

  render(length: number, into: Float32Array, from: number, to: number): void {
    const semitone = semitoneOf(length);
    const tables = this.#tables;
    const table = semitone * (TABLE + 1);
    const stride = this.#strides[semitone];
    let phase = this.#phase;
    for (let sample = from; sample < to; sample++) {
      const whole = phase | 0;
      const here = tables[table + whole];
      into[sample] = here + (tables[table + whole + 1] - here) * (phase - whole);
      phase += stride;
      while (phase >= TABLE) phase -= TABLE;
    }
    this.#phase = phase;
  }
}
