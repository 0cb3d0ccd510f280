import type { JSX } from 'preact';
import type { Position, Snake } from '../../../../engine/core/position.ts';
import { describeDeath, lastDeathOf, tally } from '../../../../play/words.ts';
import { Swatch } from './standings.tsx';
import './tally.css';

export function Wins({ wins, rounds = 1 }: { wins: number; rounds?: number }): JSX.Element {
  return (
    <span class="quiet wins" role="img" aria-label={`${wins} of ${rounds} rounds won`}>
      {tally(wins, rounds)}
    </span>
  );
}

interface TallyProps {
  readonly position: Position;
  /** These three are by seat. */
  readonly names: readonly string[];
  readonly notes?: readonly (string | null)[];
  readonly wins: readonly number[];
  readonly rounds?: number;
}

/** The snakes from the last alive to the first out, each with what became of it. */
export function Tally({ position, names, notes, wins, rounds }: TallyProps): JSX.Element {
  const lasted = ({ lives, diedAt }: Snake): number => (lives > 0 ? position.steps + 1 : diedAt);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which keys must be able to do
    <ul class="tally" tabIndex={0} aria-label="The round">
      {position.snakes
        .toSorted((a, b) => lasted(b) - lasted(a))
        .map((snake) => {
          const { seat, lives } = snake;
          const death = lives === 0 && lastDeathOf(snake);
          return (
            <li key={seat} class="row unbroken">
              <Swatch seat={seat} />
              <span class="grow">
                {names[seat]} <span class="quiet bot">{notes?.[seat]}</span>{' '}
                {death && describeDeath(death, (culprit) => names[culprit])}
              </span>
              <Wins wins={wins[seat]} rounds={rounds} />
            </li>
          );
        })}
    </ul>
  );
}
