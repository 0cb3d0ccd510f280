import type { Agent } from '../../../../arena/agents.ts';
import type { Turn } from '../../../../engine/core/player.ts';
import type { Position } from '../../../../engine/core/position.ts';
import { guessTurn } from '../../../../online/sync/guess.ts';
import type { BotTerms } from '../../../../server/rooms/game/room-bot.ts';
import { withTimeout } from '../../../bots/thread.ts';
import type { BotThread } from './bot-thread.ts';

/** Within a countdown. */
const START_MS = 1500;

/** A first move or two may be late while the bot's code is compiled. */
const MISSES_TO_TELL = 5;

interface SeatedBot {
  /** Its name for the thread, and for the room. */
  readonly source: string;
  readonly name: string;
  readonly seed: number;
  /** Whether other rooms' bots share its thread, so that it counts against the budget. */
  readonly isShared: boolean;
}

let lastGame = 0;

/** A bot on another thread. Without its answer in time, its snake only keeps from crashing. */
export class ThreadAgent implements Agent {
  readonly #game = ++lastGame;
  readonly #thread: BotThread;
  readonly #bot: SeatedBot;
  readonly #terms: BotTerms;
  #turn: Turn | undefined;
  /** It is not asked again until it has answered, so questions never pile up. */
  #isThinking = false;
  #misses = 0;

  constructor(thread: BotThread, bot: SeatedBot, terms: BotTerms) {
    this.#thread = thread;
    this.#bot = bot;
    this.#terms = terms;
  }

  turn(position: Position, seat: number): Turn {
    return this.#turn ?? guessTurn(position, seat);
  }

  async start(position: Position): Promise<void> {
    const { source, seed } = this.#bot;
    this.#thread.games++;
    await withTimeout(
      START_MS,
      this.#thread.run({ kind: 'start', game: this.#game, source, seed, position }),
    );
  }

  async ask(position: Position, seat: number): Promise<void> {
    const { moveMs, budget, notify } = this.#terms;
    const { name, isShared } = this.#bot;
    this.#turn = undefined;
    if (!this.#isThinking && (!isShared || budget().tokens > 0)) {
      // The thread has the rules and the grid already.
      const { rules: _rules, grid: _grid, ...board } = position;
      this.#isThinking = true;
      const thinking = this.#thread.run({ kind: 'move', game: this.#game, seat, board }).then((answer) => {
        this.#isThinking = false;
        if (isShared) budget().spend(answer?.ms ?? 0);
        return answer;
      });
      this.#turn = (await withTimeout(moveMs, thinking))?.turn;
    }
    if (this.#turn === undefined && ++this.#misses === MISSES_TO_TELL)
      notify(
        `${name} is short of time, and some of its moves are made for it. Fewer bots or a lower speed will help.`,
      );
  }

  async end(): Promise<void> {
    this.#thread.games--;
    await this.#thread.run({ kind: 'end', game: this.#game });
  }
}
