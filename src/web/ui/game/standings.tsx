import type { ComponentChildren, JSX } from 'preact';
import type { Match } from '../../../play/match/match.ts';
import { describePrize, SEAT_NAMES } from '../../../play/words.ts';
import { SEAT_PATTERNS } from '../../../views/palette.ts';
import { useLive } from '../../services/live.ts';
import { palette } from '../../services/media.ts';
import { HeldBonuses, TimeLeft } from './hud.tsx';
import './standings.css';

const MARKINGS = {
  dots: 'M8 7h0M17 7h0M26 7h0',
  plain: '',
  bands: 'M9 3v8M17 3v8M25 3v8',
  stripe: 'M6 7h22',
};

/** A piece of a seat's snake: its colour and its pattern. */
export function Swatch({ seat }: { seat: number }): JSX.Element {
  const pattern = SEAT_PATTERNS[seat];
  return (
    <svg class="swatch" viewBox="0 0 34 14" aria-hidden="true">
      <rect width="34" height="14" rx="7" fill={palette.value.seats[seat]} />
      <path d={MARKINGS[pattern]} stroke-width={pattern === 'dots' ? 5 : 3} />
    </svg>
  );
}

interface StandingsProps {
  readonly match: Match;
  /** Shown under a seat's name. */
  readonly extra?: (seat: number) => ComponentChildren;
}

/** Each snake of a battle at a glance: whose it is, how long it is, and what it holds. */
export function Standings({ match, extra }: StandingsProps): JSX.Element {
  const { position, botNames } = useLive(match).round;
  return (
    <ul class="standings">
      {position.snakes.map((snake) => (
        <li
          key={snake.seat}
          style={{ borderColor: snake.lives > 0 ? palette.value.seats[snake.seat] : undefined }}
        >
          <span class="who">
            <span class="row unbroken">
              <Swatch seat={snake.seat} />
              <span class="name">{botNames[snake.seat] ?? SEAT_NAMES[snake.seat]}</span>
            </span>
            <span class="row unbroken holds">
              {extra?.(snake.seat)}
              <HeldBonuses snake={snake} position={position} />
            </span>
          </span>
          {snake.lives > 0 ? <strong>{snake.length}</strong> : <span class="quiet">out</span>}
        </li>
      ))}
    </ul>
  );
}

/** A battle's clock, and what its prize holds. */
export function RoundStatus({ match }: { match: Match }): JSX.Element {
  const { position } = useLive(match);
  return (
    <>
      <TimeLeft position={position} />
      <p class="quiet prize-name">{describePrize(position.prize)}</p>
    </>
  );
}
