import type { Random } from '../../base/random.ts';
import type { TimedPlayer, Turn } from '../../engine/core/player.ts';
import type { Position } from '../../engine/core/position.ts';
import type { Insight, InspectablePlayer } from '../insight.ts';
import { ArenaPlayer } from './arena-player.ts';
import { InTurnPlayer } from './in-turn-player.ts';

/** Looks ahead for the move that leaves it the most length and territory, and its rivals the least. */
export function hunter(random: Random): InspectablePlayer & TimedPlayer {
  const arena = new ArenaPlayer();
  const inTurn = new InTurnPlayer(random);
  const playerFor = ({ rules }: Position): InspectablePlayer => (rules.moves === 'together' ? arena : inTurn);
  return {
    turn: (position, seat): Turn => playerFor(position).turn(position, seat),
    // Only games in which snakes move together are played against a clock.
    turnInTime: (position, seat, hasTime): Turn =>
      playerFor(position) === arena ? arena.turnInTime(position, seat, hasTime) : inTurn.turn(position, seat),
    insight: (position, seat): Insight => playerFor(position).insight(position, seat),
  };
}
