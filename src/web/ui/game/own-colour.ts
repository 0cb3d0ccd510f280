// One person among bots has the colour of their solo snake, wherever they sit.
import { useLayoutEffect } from 'preact/hooks';
import type { Replay } from '../../../engine/replay/replay.ts';
import { ownSeat } from '../../services/looks.ts';

/** The seat of the only person, among the seats that people have. */
export function ownSeatAmong(people: readonly number[]): number | undefined {
  return people.length === 1 ? people[0] : undefined;
}

export function ownSeatIn({ result }: Replay): number | undefined {
  return ownSeatAmong(result.snakes.flatMap(({ bot }, seat) => (bot === null ? seat : [])));
}

/** For as long as the caller is shown. */
export function useOwnColour(seat: number | undefined): void {
  useLayoutEffect(() => {
    ownSeat.value = seat;
    return () => {
      ownSeat.value = undefined;
    };
  }, [seat]);
}
