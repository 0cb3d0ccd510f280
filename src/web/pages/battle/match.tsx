import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { isCrowd } from '../../../engine/rules.ts';
import { describeCrash, describeRound } from '../../../play/battle-words.ts';
import {
  battleKeymap,
  describeKeys,
  keysOf,
  lineupOf,
  personSeats,
  steeredSeats,
} from '../../../play/input/lineup.ts';
import { describeNext, describeResult } from '../../../play/match/match.ts';
import { playerNames } from '../../../play/names.ts';
import { useAutosave, useBestScores } from '../../services/games.ts';
import { useFrames, useLive } from '../../services/hooks.ts';
import { usePageKeys } from '../../services/keys.ts';
import { skin } from '../../services/looks.ts';
import { isTouchScreen } from '../../services/media.ts';
import { useBackCloses } from '../../services/router.ts';
import { settings } from '../../services/storage.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { useCelebration } from '../../ui/celebration.ts';
import { Face } from '../../ui/face.tsx';
import { CrowdFigures, describePlace, ownNews, useCamera } from '../../ui/game/crowd.tsx';
import { dashHint, HINT_SECONDS, useDash } from '../../ui/game/dash.tsx';
import { MatchStage } from '../../ui/game/match-stage.tsx';
import { ownSeatAmong, useOwnColour } from '../../ui/game/own-colour.ts';
import type { PageMatch } from '../../ui/game/page-match.ts';
import { ReplayButton } from '../../ui/game/prompt.tsx';
import { newsOf, RoundStatus, Standings, Tally, Wins } from '../../ui/game/standings.tsx';
import { Prompt } from '../../ui/stage.tsx';
import { type PadChoices, seatOfPad } from './seats.tsx';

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
  useOwnColour(ownSeatAmong(people));
  // Friends wait for each other, but one person against bots has asked to begin already.
  useFrames(() => {
    const isAlone = steeredSeats(lineup, setup.rules).length === 1 && match.hasBots;
    if (isAlone && match.phase === 'ready' && match.round !== restoredRound) match.resume();
  });
  usePageKeys(({ code }) => {
    if (code === 'Escape') onLeave();
    return code === 'Escape';
  });

  useBackCloses(onLeave);

  const padSeat = (pad: number): number | undefined =>
    seatOfPad(padChoices, steeredSeats(lineup, setup.rules), pad);
  const camera = useCamera(setup.rules, people[0]);
  const dashButton = useDash({
    position: match.position,
    isOn: () => match.isRunning,
    keySeats: people,
    touchSeat: people[0],
    seatOfPad: padSeat,
    press: (seat, control) => match.steer(seat, control),
  });

  const names = playerNames(match.round.botNames);
  const labelOf = (seat: number): string => {
    if (!people.includes(seat)) return '';
    return people.length === 1 || (isTouchScreen.value && seat === people[0])
      ? names[seat]
      : `${names[seat]}: ${describeKeys(keysOf(lineup, setup.rules, seat))}`;
  };
  return (
    <MatchStage
      match={match}
      keymap={keymap}
      touchSeat={people[0]}
      seatOfPad={padSeat}
      camera={camera}
      dashButton={dashButton}
      hint={describeRound(setup.rules)}
      labelOf={labelOf}
      onBack={onLeave}
      bar={
        <Standings
          match={match}
          names={names}
          own={people}
          extra={(seat) => <Wins wins={match.wins[seat]} rounds={match.options.roundsToWin} />}
        />
      }
      hud={
        <>
          <IconButton icon="left" label="Back to the menu" caption="Menu" onClick={onLeave} />
          {camera ? (
            <CrowdFigures match={match} seat={people[0]} />
          ) : (
            <RoundStatus match={match} title={match.title} />
          )}
        </>
      }
      overlay={<Overlay game={game} people={people} onLeave={onLeave} />}
    />
  );
}

interface OverlayProps {
  readonly game: PageMatch;
  /** Their seats. */
  readonly people: readonly number[];
  readonly onLeave: () => void;
}

function Overlay({ game, people, onLeave }: OverlayProps): JSX.Element | null {
  const { match } = useLive(game);
  const { phase, canDismiss, position } = useLive(match);
  const names = playerNames(match.round.botNames);
  switch (phase) {
    case 'ready':
      return (
        <Prompt>
          <span class="start-hint">
            {isCrowd(position.rules) ? match.title : `Round ${match.roundNumber}`}:{' '}
            {isTouchScreen.value ? 'tap to start' : 'press any key'}
          </span>
        </Prompt>
      );
    case 'countdown':
    case 'paused':
      return null;
    case 'playing':
      return (
        <Prompt>
          {(people.length === 1 && ownNews(position, people[0], names)) ||
            dashHint(position, people.length) ||
            newsOf(position, names) ||
            (position.steps < HINT_SECONDS * position.rules.speed && describeCrash(position.rules))}
        </Prompt>
      );
    case 'over':
      // The card would hide the fatal step, which here comes without warning.
      if (position.rules.moves === 'together' && !canDismiss) return <Prompt>{describeResult(match)}</Prompt>;
      return <Result game={game} people={people} onLeave={onLeave} />;
  }
}

function Result({ game, people, onLeave }: OverlayProps): JSX.Element {
  const { match, replayName } = useLive(game);
  const { position, round } = useLive(match);
  const scores = useBestScores();
  const record = scores.bestFor(match);
  const inCrowd = isCrowd(position.rules);
  // A crowd is one round.
  const champion = inCrowd ? (position.winner ?? undefined) : match.champion;
  const { botNames } = round;
  const { winner } = position;
  const isWon = champion !== undefined && (!inCrowd || people.includes(champion));
  // Nobody cheers for the bot that beat them.
  useCelebration(
    isWon && (botNames[champion] === null || !match.hasPeople),
    skin.value.palette.seats[champion ?? 0],
  );
  return (
    <div class="card result">
      <div class={isWon ? 'row unbroken centred winner champion' : 'row unbroken centred winner'}>
        {winner !== null && (
          <Face seat={winner} bot={botNames[winner]} inCrowd={inCrowd} hasCrown={champion !== undefined} />
        )}
        <h2>{describeResult(match)}</h2>
      </div>
      {inCrowd && people.length > 0 && position.rules.respawn > 0 && (
        <p>
          {describePlace(position, people[0])}
          {scores.hasBeaten(match) && <strong> · a new record!</strong>}
          {record > position.snakes[people[0]].score && ` · your record is ${record}`}
        </p>
      )}
      <Tally
        position={position}
        names={playerNames(botNames)}
        bots={botNames}
        own={people}
        wins={match.wins}
        rounds={match.options.roundsToWin}
      />
      <div class="row">
        <Button primary disabled={!match.canDismiss} onClick={() => match.confirm()}>
          {describeNext(match)} <kbd>Enter</kbd>
        </Button>
        <Button onClick={onLeave}>
          Leave <kbd>Esc</kbd>
        </Button>
        <ReplayButton name={replayName} />
      </div>
    </div>
  );
}
