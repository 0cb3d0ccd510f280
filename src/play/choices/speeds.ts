import { createRules } from '../../engine/rules/parse.ts';
import { type Setup, withRules } from '../setup.ts';

/** Multiples of a ruleset's own speed. */
const SPEEDS = { Slow: 0.625, Normal: 1, Fast: 1.5 };

export type SpeedName = keyof typeof SPEEDS;

export const SPEED_NAMES = Object.keys(SPEEDS) as SpeedName[];

function stepsPerSecond({ ruleset }: Setup, name: SpeedName): number {
  return Math.round(2 * createRules(ruleset).speed * SPEEDS[name]) / 2;
}

/** Undefined for a speed that was set by hand. */
export function speedNameOf(setup: Setup): SpeedName | undefined {
  return SPEED_NAMES.find((name) => stepsPerSecond(setup, name) === setup.rules.speed);
}

export function withSpeed(setup: Setup, name: SpeedName): Setup {
  return withRules(setup, { speed: `${stepsPerSecond(setup, name)}` });
}
