import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import {
  battleKeymap,
  battleOptions,
  describeKeys,
  keysOf,
  type Lineup,
  personSeats,
} from '../../../play/input/lineup.ts';
import type { Link } from '../../../play/links/link.ts';
import { describeNext, describeResult } from '../../../play/match/announce.ts';
import { Match } from '../../../play/match/match.ts';
import { saveReplay } from '../../../play/storage/history.ts';
import { SEAT_NAMES, tally } from '../../../play/words.ts';
import { usePageKeys } from '../../services/hooks.ts';
import { useLive } from '../../services/live.ts';
import { isTouchScreen } from '../../services/media.ts';
import { roster } from '../../services/roster.ts';
import { hrefOf } from '../../services/router.ts';
import { playStep } from '../../services/sound.ts';
import { storage } from '../../services/storage.ts';
import { Button, Icon, IconButton } from '../../ui/button.tsx';
import { PausedCard, Prompt } from '../../ui/game/cards.tsx';
import { MatchStage } from '../../ui/game/match-stage.tsx';
import { Standings, Swatch } from '../../ui/game/standings.tsx';

interface MatchScreenProps {
  readonly choice: Link;
  readonly lineup: Lineup;
  readonly seatOfPad: (pad: number) => number | undefined;
  readonly onLeave: () => void;
}

export function MatchScreen({
  choice: { setup, seed },
  lineup,
  seatOfPad,
  onLeave,
}: MatchScreenProps): JSX.Element {
  const [endedAt, setEndedAt] = useState(0);
  const match = useMemo(
    () =>
      new Match(battleOptions(setup, lineup, roster.value, seed), {
        stepped: playStep,
        ended(replay) {
          const time = Date.now();
          setEndedAt(time);
          void saveReplay(storage, replay, time);
        },
      }),
    [setup, lineup, seed],
  );
  const keymap = useMemo(() => battleKeymap(lineup, setup.rules), [lineup, setup]);
  const people = personSeats(lineup, setup.rules);
  usePageKeys(({ code }) => {
    if (code === 'Escape') onLeave();
    return code === 'Escape';
  });

  const labelOf = (seat: number): string => {
    if (!people.includes(seat)) return '';
    return people.length === 1 ? 'You' : describeKeys(keysOf(lineup, setup.rules, seat));
  };
  return (
    <div class="screen">
      <MatchStage
        match={match}
        keymap={keymap}
        touchSeat={people[0]}
        seatOfPad={seatOfPad}
        labelOf={labelOf}
        onBack={onLeave}
        hud={
          <>
            <IconButton icon="left" label="Back to set-up" onClick={onLeave} />
            <Standings match={match} extra={(seat) => <Wins match={match} seat={seat} />} />
          </>
        }
        overlay={<Overlay match={match} endedAt={endedAt} onLeave={onLeave} />}
      />
    </div>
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

function Overlay({
  match,
  endedAt,
  onLeave,
}: {
  match: Match;
  endedAt: number;
  onLeave: () => void;
}): JSX.Element | null {
  const { round } = useLive(match);
  const leave = (
    <Button onClick={onLeave}>
      Set-up <kbd>Esc</kbd>
    </Button>
  );
  switch (match.phase) {
    case 'ready':
      return (
        <Prompt match={match}>
          Round {match.roundNumber}: {isTouchScreen.value ? 'tap to start' : 'press any key'}
        </Prompt>
      );
    case 'countdown':
      return <p class="countdown">{match.count}</p>;
    case 'paused':
      return <PausedCard match={match}>{leave}</PausedCard>;
    case 'playing':
      return null;
    case 'over':
      return (
        <div class="card">
          <h2>{describeResult(match)}</h2>
          <ul class="tally">
            {match.wins.map((_, seat) => (
              <li key={SEAT_NAMES[seat]} class="row">
                <Swatch seat={seat} />
                <span class="grow">
                  {SEAT_NAMES[seat]} <span class="quiet">{round.botNames[seat]}</span>
                </span>
                <Wins match={match} seat={seat} />
              </li>
            ))}
          </ul>
          <div class="row">
            <Button primary disabled={!match.canDismiss} onClick={() => match.confirm()}>
              {describeNext(match)} <kbd>Enter</kbd>
            </Button>
            {leave}
            {/* In a tab of its own, so that the match goes on in this one. */}
            <a class="button" href={hrefOf('replays', `game=${endedAt}`)} target="_blank" rel="noreferrer">
              <Icon name="film" /> Replay
            </a>
          </div>
        </div>
      );
  }
}
