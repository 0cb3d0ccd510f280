import { hunter } from '../bots/hunter/hunter.ts';
import { type Roster, SOLO_BOTS } from './bots.ts';

/** They play under any rules. Apart from `SOLO_BOTS`, so that the Play page need not load the arena's search. */
export const BUILT_IN_BOTS: Roster = SOLO_BOTS.map((named) =>
  named.name === 'hunter' ? { ...named, bot: hunter } : named,
);
