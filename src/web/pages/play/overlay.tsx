import type { JSX } from 'preact';
import { count, describeBest, headline, loneDeath } from '../../../play/words.ts';
import { useLive } from '../../services/live.ts';
import { scores } from '../../services/stored/scores.ts';
import { Button } from '../../ui/button.tsx';
import type { PageMatch } from '../../ui/game/page-match.ts';
import { Prompt } from '../../ui/game/prompt.tsx';
import { ReplayButton } from '../../ui/game/replay-button.tsx';
import { startHint } from '../../ui/game/start-hint.tsx';
import { ChallengeButton } from '../../ui/ghosts/challenge-button.tsx';

interface OverlayProps {
  readonly game: PageMatch;
  /** Set while every game has the same seed, to let them differ again. */
  readonly onUnpin: (() => void) | undefined;
}

/** What a solo game says over its board. */
export function Overlay({ game, onUnpin }: OverlayProps): JSX.Element | null {
  const { replayName } = useLive(game);
  const match = useLive(game.match);
  useLive(scores);
  if (match.phase === 'ready' && !match.isWatched) return <Prompt match={match}>{startHint(match)}</Prompt>;
  if (!match.canDismiss) return null;

  const { replay } = match.round;
  const { snakes, steps, seed } = replay.result;
  return (
    <div class="card">
      <h2>{headline(replay)}</h2>
      <p class="big">
        {snakes[0].score}{' '}
        {scores.isNewBest(match) && (
          <span class="good">{describeBest(snakes[0].score, scores.bestUnder(match.options.setup))}</span>
        )}
      </p>
      <p class="quiet">
        {snakes[0].death && (
          <>
            <strong>{loneDeath(snakes[0].death)}</strong> ·{' '}
          </>
        )}
        Length {snakes[0].length} · {count(steps, 'step')} · seed {seed}
      </p>
      <div class="row">
        <Button primary onClick={() => match.next()}>
          {match.isWatched ? 'Watch' : 'Play'} again <kbd>Enter</kbd>
        </Button>
        {onUnpin && <Button onClick={onUnpin}>New seed</Button>}
        <ReplayButton name={replayName} />
        <ChallengeButton compact replay={replay} />
      </div>
    </div>
  );
}

interface ActionsProps {
  readonly game: PageMatch;
  readonly onWatch: () => void;
  readonly onModes: () => void;
}

/** What else can be done with a game that nobody is steering just now. */
export function Actions({ game, onWatch, onModes }: ActionsProps): JSX.Element | null {
  const { phase, hasPeople, isUnfinished } = useLive(game.match);
  if (isUnfinished && (phase === 'paused' || phase === 'ready'))
    return <Button onClick={() => game.restart()}>New game</Button>;
  if (phase === 'over' || !hasPeople) return <Button onClick={onModes}>Modes</Button>;
  return phase === 'ready' ? (
    <button type="button" class="button watch" onClick={onWatch}>
      Watch a bot
    </button>
  ) : null;
}
