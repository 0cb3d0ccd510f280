import { advance, type Game } from '../engine/core/game.ts';
import type { Bot } from '../engine/core/player.ts';
import { isOver, seatBot } from '../engine/core/runner.ts';
import { CHUNK_STEPS } from './live.ts';
import { nextGame } from './steps.ts';

/** A bot's turns from a game's present position on, through game after game, a chunk at a time. */
export function* playAhead(game: Game, bot: Bot): Generator<Uint8Array, never> {
  let player = seatBot(bot, game, 0);
  for (;;) {
    yield new Uint8Array(CHUNK_STEPS).map(() => {
      advance(game, [player]);
      const [turn] = game.turns;
      if (!isOver(game.position)) return turn;
      nextGame(game);
      player = seatBot(bot, game, 0);
      return turn;
    });
  }
}
