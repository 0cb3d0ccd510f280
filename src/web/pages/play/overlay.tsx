import type { JSX } from 'preact';
import type { Replay } from '../../../engine/replay/replay.ts';
import { keyLabel } from '../../../play/input/keys.ts';
import type { Match } from '../../../play/match/match.ts';
import { count, headline } from '../../../play/words.ts';
import { useLive } from '../../services/live.ts';
import { isTouchScreen } from '../../services/media.ts';
import { goTo } from '../../services/router.ts';
import { settings } from '../../services/storage.ts';
import { Button } from '../../ui/button.tsx';
import { PausedCard, Prompt } from '../../ui/game/cards.tsx';

export interface Ending {
  readonly replay: Replay;
  /** Its name in the history. */
  readonly time: number;
  readonly isNewBest: boolean;
}

interface OverlayProps {
  readonly match: Match;
  readonly ending: Ending | undefined;
  readonly onWatch: () => void;
  /** Set while every game has the same seed, to let them differ again. */
  readonly onUnpin: (() => void) | undefined;
}

/** What a solo game says over its board. */
export function Overlay({ match, ending, onWatch, onUnpin }: OverlayProps): JSX.Element | null {
  useLive(match);
  if (match.phase === 'ready' && !match.isWatched)
    return (
      <Prompt match={match}>
        {invitation(match)}
        {match.position.steps === 0 && (
          <>
            , or{' '}
            <button type="button" onClick={onWatch}>
              watch a bot
            </button>
          </>
        )}
      </Prompt>
    );
  if (match.phase === 'paused') return <PausedCard match={match} />;
  if (!match.canDismiss || !ending) return null;

  const { replay, time, isNewBest } = ending;
  const { snakes, steps, seed } = replay.result;
  return (
    <div class="card">
      <h2>{headline(replay)}</h2>
      <p class="big">{snakes[0].score}</p>
      {isNewBest && <p class="good">New best!</p>}
      <p class="quiet">
        Length {snakes[0].length} · {count(steps, 'step')} · seed {seed}
      </p>
      <div class="row">
        <Button primary onClick={() => match.next()}>
          {match.isWatched ? 'Watch' : 'Play'} again <kbd>Enter</kbd>
        </Button>
        {onUnpin && <Button onClick={onUnpin}>New seed</Button>}
        <Button icon="film" onClick={() => goTo('replays', `game=${time}`)}>
          Replay
        </Button>
      </div>
    </div>
  );
}

function invitation({ position }: Match): JSX.Element {
  const { up, down, left, right } = settings.value.soloKeys;
  const { relative } = position.rules;
  const lead = position.steps > 0 && 'Life lost. ';
  if (isTouchScreen.value)
    return (
      <>
        {lead}
        {relative ? 'Turn left or right' : 'Swipe or steer'} to start
      </>
    );
  const keys = (relative ? [left, right] : [left, up, down, right]).flatMap((codes) => codes.slice(0, 1));
  return (
    <>
      {lead}Press{' '}
      {keys.map((code) => (
        <kbd key={code}>{keyLabel(code)}</kbd>
      ))}{' '}
      {relative ? 'to turn left and right' : 'to start'}
    </>
  );
}
