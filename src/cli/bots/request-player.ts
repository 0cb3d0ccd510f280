import { positionOfRequest, type Request, seatOfRequest } from '../../arena/wire/read.ts';
import { createRandom } from '../../base/random.ts';
import { type Direction, RIGHT } from '../../engine/board/direction.ts';
import { type Bot, isTimed, moveOf, type Player } from '../../engine/core/player.ts';

/** Answers one snake's requests with a bot that runs here. */
export class RequestPlayer {
  readonly #bot: Bot;
  #player: Player | undefined;
  /** A player may count on its seat and its board, and a request leaves out the dead, which moves the seats. */
  #madeFor = '';

  constructor(bot: Bot) {
    this.#bot = bot;
  }

  /** With `hasTime`, a bot that can think for longer does. */
  move(request: Request, hasTime?: () => boolean): Direction {
    const position = positionOfRequest(request);
    const seat = seatOfRequest(request);
    const madeFor = JSON.stringify([seat, position.rules]);
    if (!this.#player || madeFor !== this.#madeFor) this.#player = this.#bot(createRandom(request.turn));
    this.#madeFor = madeFor;
    const player = this.#player;
    const move = moveOf(
      hasTime && isTimed(player) ? player.turnInTime(position, seat, hasTime) : player.turn(position, seat),
    );
    return move <= RIGHT ? (move as Direction) : position.snakes[seat].heading;
  }
}
