import { clamp } from '../../../base/clamp.ts';
import type { Cell, Direction } from '../../../engine/board.ts';
import { bodyOf } from '../../../engine/body.ts';
import { foodsOf, lengthOf, type Position, type Snake, stepsLeft } from '../../../engine/position.ts';
import type { Outcome, SearchBoard, Side } from '../arena-search.ts';
import { wasmBytes } from './bytes.generated.ts';

type Constant =
  | `${'INPUT' | 'CATEGORY' | 'UNIT'}_COUNT`
  | 'CATEGORY_ROWS'
  | 'INPUT_SCALE'
  | 'LEAK'
  | 'NETWORKS'
  | 'NETWORK_BYTES'
  | 'FEATURES';

/** What assembly/kernel.ts exports. */
export interface Kernel extends Record<Constant, { value: number }> {
  readonly memory: { buffer: ArrayBuffer };
  setRules(wraps: boolean, isConstrictor: boolean): void;
  clear(stepsToHazard: number): void;
  addFood(cell: Cell): void;
  addHazard(cell: Cell): void;
  addSnake(length: number, health: number): void;
  addSection(cell: Cell): void;
  movesOf(ply: number, index: number): number;
  headAt(ply: number, index: number): Cell;
  step(ply: number, directions: number): number;
  describe(ply: number): void;
  evaluate(ply: number): number;
  plant(): void;
  grow(visits: number): boolean;
  chanceOf(id: number): number;
  chanceAfter(id: number, direction: Direction): number;
  bestMove(id: number): Direction;
  follow(ply: number): boolean;
}

// Browsers and Node both have this, but only the DOM's types describe it.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object) => { exports: Kernel };
};

/** The ladder's games, each of which has networks of its own. */
export const VARIANTS = ['arena', 'arena-royale', 'arena-wrapped', 'arena-constrictor'] as const;
export type Variant = (typeof VARIANTS)[number];

const SIDE = 11;
const MAX_SNAKES = 4;
/** The networks know nothing of a step limit, so they hand over this long before one. */
const LEAST_STEPS_LEFT = 100;

/** Which of them a position is from, if it is one that the kernel plays: two to four snakes left on 11x11. */
export function variantOf(position: Position): Variant | undefined {
  const { rules, grid, snakes, hazards } = position;
  const living = snakes.filter(({ lives }) => lives > 0).length;
  const isPlain =
    !rules.map && !position.hasModes && !position.hasCrowdRules && stepsLeft(position) >= LEAST_STEPS_LEFT;
  if (!isPlain || grid.width !== SIDE || grid.height !== SIDE || living < 2 || living > MAX_SNAKES)
    return undefined;
  if (rules.health !== 100 || rules.growth !== 1 || rules.snail) return undefined;
  if (rules.hazardEvery > 0 || hazards?.some(Boolean)) {
    const isRoyale =
      rules.hazardEvery > 0 && rules.hazardDamage === 14 && !hazards?.some((stack) => stack > 1);
    return isRoyale && !grid.wrap && !rules.constrictor ? 'arena-royale' : undefined;
  }
  if (rules.constrictor) return grid.wrap || foodsOf(position).length > 0 ? undefined : 'arena-constrictor';
  return grid.wrap ? 'arena-wrapped' : 'arena';
}

/** One of those games on bitboards in WebAssembly, judged by small networks. As a `SearchBoard` it plays duels. */
export class KernelBoard implements SearchBoard {
  readonly variant: Variant;
  readonly stepCost = 400;
  /** A little worse than an even game, which is still there to be won. */
  readonly drawValue = -0.5;
  readonly kernel: Kernel = new WebAssembly.Instance(new WebAssembly.Module(wasmBytes())).exports;
  /** The living ones of ply 0, in the kernel's order. */
  snakes: readonly Snake[] = [];

  /** `networks` are for two snakes, and for more. */
  constructor(variant: Variant, networks: readonly Float32Array[] = []) {
    this.variant = variant;
    this.kernel.setRules(variant === 'arena-wrapped', variant === 'arena-constrictor');
    for (const [index, weights] of networks.entries()) this.setNetwork(index, weights);
  }

  /** The weights are a row for each input and each row of the categories, with one for each hidden unit, and then the output's row. */
  setNetwork(index: number, weights: Float32Array): void {
    const { memory, NETWORKS, NETWORK_BYTES, INPUT_COUNT, INPUT_SCALE, UNIT_COUNT } = this.kernel;
    const network = new DataView(memory.buffer, NETWORKS.value + index * NETWORK_BYTES.value);
    const [inputs, units, scale] = [INPUT_COUNT.value, UNIT_COUNT.value, INPUT_SCALE.value];
    weights.forEach((weight, at) => {
      const [row, unit] = [Math.floor(at / units), at % units];
      const steps = Math.round(weight * STEPS_PER_UNIT);
      const place = 4 * (units * (row < inputs ? row >> 1 : row - inputs / 2) + unit);
      if (row < inputs) network.setInt16(place + 2 * (row & 1), steps, true);
      else if (at < weights.length - units) network.setInt32(place, steps * scale, true);
      else network.setFloat32(place, steps / STEPS_PER_UNIT ** 2 / scale, true);
    });
  }

  /** Makes a position ply 0, as one seat sees it. */
  load(position: Position, seat: number): this {
    const { kernel } = this;
    const { rules, snakes, steps, hazards } = position;
    kernel.clear(rules.hazardEvery && rules.hazardEvery - (steps % rules.hazardEvery));
    for (const cell of foodsOf(position)) kernel.addFood(cell);
    for (let cell = 0; hazards && cell < hazards.length; cell++) if (hazards[cell]) kernel.addHazard(cell);
    this.snakes = [snakes[seat], ...snakes.filter((snake) => snake.lives > 0 && snake.seat !== seat)];
    for (const snake of this.snakes) {
      kernel.addSnake(lengthOf(position, snake), snake.health);
      for (const cell of bodyOf(position, snake).reverse()) kernel.addSection(cell);
    }
    return this;
  }

  moves(ply: number, side: Side): number {
    return this.kernel.movesOf(ply, side);
  }

  headAt(ply: number, side: Side): Cell {
    return this.kernel.headAt(ply, side);
  }

  play(ply: number, move: Direction, reply: Direction): Outcome {
    return this.kernel.step(ply, move | (reply << 8)) as Outcome;
  }

  evaluate(ply: number): number {
    return this.kernel.evaluate(ply);
  }
}

// A network's weights as text: two printable characters each, as the digits of a fixed-point number.

const FIRST_DIGIT = '('.charCodeAt(0);
/** The digits stop short of the backslash. */
const BASE = 52;
const ZERO = BASE ** 2 / 2;
const STEPS_PER_UNIT = 200;

export function packWeights(weights: Float32Array): string {
  return Array.from(weights, (weight) => {
    const steps = clamp(ZERO + Math.round(weight * STEPS_PER_UNIT), 0, 2 * ZERO - 1);
    return String.fromCharCode(FIRST_DIGIT + Math.floor(steps / BASE), FIRST_DIGIT + (steps % BASE));
  }).join('');
}

export function unpackWeights(text: string): Float32Array {
  const digit = (index: number): number => text.charCodeAt(index) - FIRST_DIGIT;
  return new Float32Array(text.length / 2).map(
    (_, index) => (digit(2 * index) * BASE + digit(2 * index + 1) - ZERO) / STEPS_PER_UNIT,
  );
}
