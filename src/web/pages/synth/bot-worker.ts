import type { Game } from '../../../engine/core/game.ts';
import { modelBot } from '../../../learn/bot.ts';
import type { Model } from '../../../learn/network/model.ts';
import { BUILT_IN_BOTS, DEFAULT_BOT } from '../../../play/bots.ts';
import { tapeOf } from '../../../synth/tape.ts';

/** With a start it begins a new tape; without, it goes on with the last. */
export interface TapeOrder {
  readonly take: number;
  readonly start?: { readonly game: Game; readonly bot: string | Model };
}

let tape: Generator<Uint8Array, never>;

self.onmessage = ({ data: { take, start } }: MessageEvent<TapeOrder>) => {
  if (start) {
    const { game, bot } = start;
    const builtIn = BUILT_IN_BOTS.find(({ name }) => name === bot) ?? DEFAULT_BOT;
    tape = tapeOf(game, typeof bot === 'string' ? builtIn.bot : modelBot(bot));
  }
  self.postMessage({ take, tape: tape.next().value });
};
