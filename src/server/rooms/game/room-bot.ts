import type { Bot } from '../../../engine/core/player.ts';
import type { Rules } from '../../../engine/rules/rules.ts';
import type { BotChoice } from '../../../online/messages.ts';
import type { TokenBucket } from '../rate-limit.ts';

/** What a room allows its bots in one round. */
export interface BotTerms {
  readonly rules: Rules;
  /** For each move. A step never waits for longer. */
  readonly moveMs: number;
  /** Milliseconds on the threads that all rooms share. */
  budget(): TokenBucket;
  /** Tells everyone in the room. */
  notify(text: string): void;
}

/** A bot that the server offers. A client can only pick one by name. */
export interface RoomBot extends BotChoice {
  /** Throws an `InputError` if it cannot play under these rules. */
  forRound(terms: BotTerms): Bot;
}
