import { useLayoutEffect } from 'preact/hooks';
import type { Match } from '../../../play/match/match.ts';
import type { Review } from '../../../play/review/review.ts';
import { useWindowEvent } from '../../services/hooks.ts';
import { lastChoice, rememberChoice } from '../../services/stored/web-storage.ts';

const PAGE = 'replays';

/** Brings a stored game back from a reload at the step where it stood, with the same snake followed. */
export function usePlace(name: string | undefined, match: Match, review: Review | undefined): void {
  useWindowEvent('pagehide', () => {
    if (name === undefined) return;
    const place = new URLSearchParams({ game: name, step: `${match.position.steps}` });
    if (review?.seat !== undefined) place.set(review.isAtEscape ? 'escape' : 'seat', `${review.seat}`);
    rememberChoice(PAGE, `${place}`);
  });
  useLayoutEffect(() => {
    const place = new URLSearchParams(name === undefined ? '' : lastChoice(PAGE));
    if (place.get('game') !== name) return;
    rememberChoice(PAGE, '');
    match.seek(Number(place.get('step')) || 0);
    const seatIn = (key: string): number | undefined =>
      match.position.snakes.find(({ seat }) => `${seat}` === place.get(key))?.seat;
    review?.follow(seatIn('seat'));
    if (seatIn('escape') !== undefined) review?.goToEscape(seatIn('escape'));
  }, [match]);
}
