import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Snake } from '../../../engine/core/position.ts';
import {
  battleKeymap,
  describeKeys,
  keysOf,
  lineupOf,
  personSeats,
  steeredSeats,
} from '../../../play/input/lineup.ts';
import { describeNext, describeResult } from '../../../play/match/announce.ts';
import type { Match } from '../../../play/match/match.ts';
import { describeDeath, lastDeathOf, SEAT_NAMES, tally } from '../../../play/words.ts';
import { useFrames, usePageKeys } from '../../services/hooks.ts';
import { useLive } from '../../services/live.ts';
import { isTouchScreen } from '../../services/media.ts';
import { goTo } from '../../services/router.ts';
import { settings } from '../../services/storage.ts';
import { useAutosave } from '../../services/unfinished.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { MatchStage } from '../../ui/game/match-stage.tsx';
import type { PageMatch } from '../../ui/game/page-match.ts';
import { Prompt } from '../../ui/game/prompt.tsx';
import { RoundStatus, Standings, Swatch } from '../../ui/game/standings.tsx';
import { type PadChoices, seatOfPad } from './pads.ts';

interface MatchScreenProps {
  readonly game: PageMatch;
  readonly padChoices: PadChoices;
  readonly onLeave: () => void;
}

export function MatchScreen({ game, padChoices, onLeave }: MatchScreenProps): JSX.Element {
  const { match } = game;
  const { setup } = match.options;
  const lineup = useMemo(() => lineupOf(match.options, settings.value.lineup), [match]);
  const keymap = useMemo(() => battleKeymap(lineup, setup.rules), [lineup, setup]);
  const people = personSeats(lineup, setup.rules);
  const restoredRound = useMemo(() => (match.isUnderWay ? match.round : undefined), [match]);
  useAutosave(game);
  // Friends wait for each other, but one person against bots has asked to begin already.
  useFrames(() => {
    const isAlone = steeredSeats(lineup, setup.rules).length === 1 && match.hasBots;
    if (isAlone && match.phase === 'ready' && match.round !== restoredRound) match.resume();
  });
  usePageKeys(({ code }) => {
    if (code === 'Escape') onLeave();
    return code === 'Escape';
  });

  const labelOf = (seat: number): string => {
    if (!people.includes(seat)) return '';
    return people.length === 1 || (isTouchScreen.value && seat === people[0])
      ? 'You'
      : describeKeys(keysOf(lineup, setup.rules, seat));
  };
  return (
    <MatchStage
      match={match}
      keymap={keymap}
      touchSeat={people[0]}
      seatOfPad={(pad) => seatOfPad(padChoices, steeredSeats(lineup, setup.rules), pad)}
      labelOf={labelOf}
      onBack={onLeave}
      bar={<Standings match={match} extra={(seat) => <Wins match={match} seat={seat} />} />}
      hud={
        <>
          <IconButton icon="left" label="Back to set-up" onClick={onLeave} />
          <RoundStatus match={match} />
        </>
      }
      overlay={<Overlay game={game} onLeave={onLeave} />}
    />
  );
}

function Wins({ match, seat }: { match: Match; seat: number }): JSX.Element {
  const { wins } = match;
  const { roundsToWin = 1 } = match.options;
  return (
    <span class="quiet wins" role="img" aria-label={`${wins[seat]} of ${roundsToWin} rounds won`}>
      {tally(wins[seat], roundsToWin)}
    </span>
  );
}

/** The snakes from the last alive to the first out, each with what became of it. */
function Tally({ match }: { match: Match }): JSX.Element {
  const { position, botNames } = match.round;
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
                {SEAT_NAMES[seat]} <span class="quiet bot">{botNames[seat]}</span>{' '}
                {death && describeDeath(death, (culprit) => SEAT_NAMES[culprit])}
              </span>
              <Wins match={match} seat={seat} />
            </li>
          );
        })}
    </ul>
  );
}

function Overlay({ game, onLeave }: { game: PageMatch; onLeave: () => void }): JSX.Element | null {
  const { match, replayName } = useLive(game);
  const { phase, canDismiss, position } = useLive(match);
  switch (phase) {
    case 'ready':
      return (
        <Prompt match={match}>
          Round {match.roundNumber}: {isTouchScreen.value ? 'tap to start' : 'press any key'}
        </Prompt>
      );
    case 'countdown':
    case 'paused':
    case 'playing':
      return null;
    case 'over':
      // The card would hide the fatal step, which here comes without warning.
      if (position.rules.moves === 'together' && !canDismiss)
        return <Prompt match={match}>{describeResult(match)}</Prompt>;
      return (
        <div class="card result">
          <h2>{describeResult(match)}</h2>
          <Tally match={match} />
          <div class="row">
            <Button primary disabled={!match.canDismiss} onClick={() => match.confirm()}>
              {describeNext(match)} <kbd>Enter</kbd>
            </Button>
            <Button onClick={onLeave}>
              Set-up <kbd>Esc</kbd>
            </Button>
            <Button
              compact
              icon="film"
              disabled={!replayName}
              onClick={() => goTo('replays', `game=${replayName}`)}
            >
              Replay
            </Button>
          </div>
        </div>
      );
  }
}
