import type { Bot } from '../engine/core/player.ts';
import { int8Evaluator, quantise } from './int8/int8.ts';
import type { Model } from './network/model.ts';
import { evaluator } from './network/network.ts';
import { networkPlayer } from './network/policy.ts';

/** A model as a bot, which plays wherever bots do. With `int8` it plays the model's quantised form. */
export function modelBot(model: Model, { int8 = false } = {}): Bot {
  const player = networkPlayer(
    model.senses,
    int8 ? int8Evaluator(quantise(model).network) : evaluator(model.network),
  );
  return () => player;
}
