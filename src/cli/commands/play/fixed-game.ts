import type { Replay } from '../../../engine/replay/replay.ts';
import type { Setup } from '../../../play/setup.ts';

/** A solo game whose rules and seed are not the flags' to choose, such as the daily game or a level. */
export interface FixedGame {
  readonly setup: Setup;
  readonly seed: number;
  /** A line above the score. */
  readonly title: string;
  /** Hears each game's first step. */
  began?(): void;
  /** What stands beside the score, in place of the best under these rules. */
  standing?(): string;
  /** Hears each game that is played to its end, a bot's too. Answers with lines to show over the board. */
  ended(replay: Replay): readonly string[];
}
