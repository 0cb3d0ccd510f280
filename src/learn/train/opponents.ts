import { greedy } from '../../bots/greedy.ts';
import { hunter } from '../../bots/hunter/hunter.ts';
import { slime } from '../../bots/slime.ts';
import type { Bot } from '../../engine/core/player.ts';
import type { OpponentName } from './plan/plan.ts';

/** A network wins half its games against itself however good it is, so in validation slime stands in for `self`. */
export const OPPONENTS: Readonly<Record<OpponentName, Bot>> = { greedy, slime, hunter, self: slime };
