import { checkArgument } from '../../base/arguments.ts';
import type { GameResult } from '../core/runner.ts';
import type { Rules } from '../rules/rules.ts';
import type { RulesetName } from '../rules/rulesets.ts';
import type { Script } from './script.ts';
import type { Track } from './track.ts';

/** All that it takes to play a game again, and how that game came out. */
export interface Replay {
  readonly ruleset: RulesetName;
  readonly rules: Rules;
  /** By seat. */
  readonly tracks: readonly Track[];
  readonly result: GameResult;
  /** By seat, for bots that answered over HTTP, and null for other seats. */
  readonly remarks?: readonly (Remarks | null)[];
  /** For a game that another program ran. */
  readonly script?: Script;
  /** What its requests said besides the board, where that is not what Serpentry would say. */
  readonly requests?: RequestFields;
}

/** Fields of Battlesnake's API, which the engine only carries. */
export interface RequestFields {
  readonly game: Readonly<Record<string, unknown>>;
  /** By seat: those that never change, such as `id`. */
  readonly snakes: readonly Readonly<Record<string, unknown>>[];
}

/** What a bot said of itself and along the way. It changes nothing in the game, and is to be shown only as text. */
export interface Remarks {
  /** As `#rrggbb`, or empty. */
  readonly colour: string;
  /** Milliseconds for each step's answer: index 0 is for step 1. */
  readonly latencies: readonly number[];
  /** By the step whose move it came with. */
  readonly shouts: Readonly<Record<string, string>>;
}

export function checkReplay(name: string, replay: Replay): void {
  const isReplay = Array.isArray(replay?.tracks) && replay.rules !== undefined && replay.result !== undefined;
  checkArgument(isReplay, name, "a replay from parseReplay or a Recorder's finish", replay);
}

/** Enough of a replay to name and describe it. */
export type ReplayHeader = Pick<Replay, 'ruleset' | 'result' | 'requests'> & {
  readonly script?: object;
  readonly rules?: Pick<Rules, 'goal' | 'sprint' | 'stepLimit'>;
};
