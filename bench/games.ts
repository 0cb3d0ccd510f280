import { type Bot, createGame, type Game, playOut, type Rules, seatBot } from 'serpentry';

export function play(rules: Rules, bots: readonly Bot[], seed: number): Game {
  const game = createGame(rules, seed);
  playOut(
    game,
    bots.map((bot, seat) => seatBot(bot, game, seat)),
  );
  return game;
}

/** Times every move of a bot, in milliseconds. */
export class Stopwatch {
  readonly bot: Bot;
  moves = 0;
  total = 0;
  longest = 0;

  constructor(timed: Bot) {
    this.bot = (random) => {
      const player = timed(random);
      return {
        turn: (position, seat) => {
          const started = performance.now();
          const turn = player.turn(position, seat);
          const taken = performance.now() - started;
          this.moves++;
          this.total += taken;
          this.longest = Math.max(this.longest, taken);
          return turn;
        },
      };
    };
  }
}
