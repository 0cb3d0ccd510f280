// From float to int8: each layer's range is measured in play, and its weights are rounded to fit.
import { clamp } from '../../base/clamp.ts';
import { InputError } from '../../base/errors.ts';
import { createGame } from '../../engine/core/game.ts';
import { playOut } from '../../engine/core/runner.ts';
import { createRules } from '../../engine/rules/parse.ts';
import { firstLargest } from '../actions.ts';
import type { Model } from '../network/model.ts';
import { evaluator, isReluNetwork, type Layer } from '../network/network.ts';
import { networkPlayer } from '../network/policy.ts';
import { BASIC_STATES, spellOutState } from '../senses/basic.ts';
import { SENSE_STEPS } from '../senses/rich.ts';
import { blankSenses } from '../senses/senses.ts';
import { fitNetwork } from '../train/evolve/fit.ts';
import { totalScore } from '../train/scoring.ts';
import { type Int8Layer, type Int8Network, int8Evaluator, type Quantisation } from './int8.ts';

/** Senses are exact at this scale. */
const SENSE_QUANTISATION: Quantisation = { scale: 1 / SENSE_STEPS, zeroPoint: 0 };

const CALIBRATION_SEED = 2 ** 28;
const CALIBRATION_STEPS = 60_000;

/** The promise is 97% of the float score; the rest allows for the luck of these games. */
const LEAST_KEPT = 0.99;
const CHECK_GAMES = 400;

/**
 * A model's int8 form. Where a basic model's decisions are too close to survive rounding, a network is first
 * fitted to those same decisions with a margin. So is one with any activation but ReLU.
 */
export function quantise(model: Model): { network: Int8Network; isRefitted: boolean } {
  if (!isReluNetwork(model.network)) {
    if (model.senses === 'basic') return refitted(model);
    throw new InputError('this model cannot be made int8, which needs ReLU after every layer but the last');
  }
  const network = rounded(model);
  if (model.senses !== 'basic') return { network, isRefitted: false };

  const evaluate = evaluator(model.network);
  const [float, int8] = [evaluate, int8Evaluator(network)].map((one) =>
    totalScore(createRules('neuro'), networkPlayer('basic', one), CALIBRATION_SEED, CHECK_GAMES),
  );
  // A model that eats less than once a game has no play to keep.
  if (int8 >= LEAST_KEPT * float || float < CHECK_GAMES) return { network, isRefitted: false };
  return refitted(model);
}

function refitted({ network }: Model): { network: Int8Network; isRefitted: true } {
  const evaluate = evaluator(network);
  const actions = BASIC_STATES.map((state) =>
    firstLargest(evaluate(spellOutState(state, blankSenses('basic')))),
  );
  return { network: rounded({ senses: 'basic', network: fitNetwork(actions) }), isRefitted: true };
}

function rounded(model: Model): Int8Network {
  let input = SENSE_QUANTISATION;
  return rangesOf(model).map(([low, high], index) => {
    const scale = Math.fround((high - low) / 255) || 1;
    const layer = quantiseLayer(model.network[index], input, {
      scale,
      zeroPoint: Math.round(-128 - low / scale),
    });
    input = layer.output;
    return layer;
  });
}

/** The values that each layer must hold, seen over every basic state or in play. They always include 0. */
function rangesOf({ senses, network }: Model): [low: number, high: number][] {
  const ranges = network.map((): [number, number] => [0, 0]);
  const evaluate = evaluator(network, (layer, sums) => {
    const largest = sums.reduce((most, sum) => Math.max(most, sum));
    if (!Number.isFinite(largest)) {
      throw new InputError(
        `this model cannot be made int8: its weights are so large that the sums in layers[${layer}] overflow float32`,
      );
    }
    ranges[layer][1] = Math.max(ranges[layer][1], largest);
    // Only the largest output is played, so the others may clip, which leaves finer steps for the rest.
    if (layer === network.length - 1) ranges[layer][0] = Math.min(ranges[layer][0], 1.02 * largest);
  });

  if (senses === 'basic') {
    // With all three moves fatal it does not matter what is played.
    for (const state of BASIC_STATES)
      if ((state & 7) !== 7) evaluate(spellOutState(state, blankSenses(senses)));
    return ranges;
  }
  const rules = createRules('neuro', { stepLimit: CALIBRATION_STEPS });
  for (let steps = 0, seed = CALIBRATION_SEED; steps < CALIBRATION_STEPS; seed++) {
    const game = createGame(rules, seed);
    playOut(game, [networkPlayer(senses, evaluate)]);
    steps += Math.max(game.position.steps, 1000);
  }
  return ranges;
}

function quantiseLayer(
  { inputs, outputs, weights, bias }: Layer,
  input: Quantisation,
  output: Quantisation,
): Int8Layer {
  const weightScale =
    Math.fround(weights.reduce((most, weight) => Math.max(most, Math.abs(weight)), 0) / 127) || 1;
  const sumScale = Math.fround(input.scale * weightScale);
  const ratio = sumScale / output.scale;
  const shift = clamp(Math.floor(Math.log2(ratio)) + 1, -31, 30);
  return {
    inputs,
    outputs,
    weights: Int8Array.from(weights, (weight) => Math.round(weight / weightScale)),
    bias: Int32Array.from(bias, (value) => clamp(Math.round(value / sumScale), -(2 ** 30), 2 ** 30)),
    weightScale,
    input,
    output,
    multiplier: Math.min(Math.round(ratio * 2 ** (31 - shift)), 2 ** 31 - 1),
    shift,
  };
}
