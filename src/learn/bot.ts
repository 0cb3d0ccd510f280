import { checkObject } from '../base/arguments.ts';
import type { Bot } from '../engine/core/player.ts';
import { int8Evaluator } from './int8/int8.ts';
import { quantise } from './int8/quantise.ts';
import { checkModel, type Model } from './network/model.ts';
import { evaluator } from './network/network.ts';
import { networkPlayer } from './network/policy.ts';

/** A model as a bot, which plays wherever bots do. With `int8` it plays the model's quantised form. */
export function modelBot(model: Model, options: { int8?: boolean } = {}): Bot {
  checkModel('modelBot: the model', model);
  checkObject('modelBot: the options', options);
  const player = networkPlayer(
    model.senses,
    options.int8 ? int8Evaluator(quantise(model).network) : evaluator(model.network),
  );
  return () => player;
}
