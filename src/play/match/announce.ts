import { MAX_SNAKES } from '../../engine/maps/map.ts';
import { headline, SEAT_NAMES } from '../words.ts';
import type { Match } from './match.ts';

/** What to announce when a round is over. */
export function describeResult({ champion, round }: Match): string {
  return champion === undefined ? headline(round.replay) : `${SEAT_NAMES[champion]} wins the match!`;
}

/** "2–1 in round 4". Of more than four snakes, only the best four count. */
export function describeTally({ wins, roundNumber, phase }: Match): string {
  const shown = wins.length > MAX_SNAKES ? wins.toSorted((a, b) => b - a).slice(0, MAX_SNAKES) : wins;
  return `${shown.join('–')} ${phase === 'over' ? 'after' : 'in'} round ${roundNumber}`;
}

/** What leaving a battle's result leads to. */
export function describeNext({ champion }: Match): string {
  return champion === undefined ? 'Next round' : 'Rematch';
}
