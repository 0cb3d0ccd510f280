import type { JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { type Level, makeLevel } from '../../../play/levels/level.ts';
import { provedBy } from '../../../play/levels/own.ts';
import { bestOf, withWin } from '../../../play/levels/progress.ts';
import { MOST_STARS, starsFor, winOf } from '../../../play/levels/stars.ts';
import { describeLoss, describeMarks, describeWin } from '../../../play/levels/words.ts';
import type { Match } from '../../../play/match/match.ts';
import { isBetter, PROGRESS } from '../../../play/storage/documents/levels.ts';
import { useLive } from '../../services/live.ts';
import { storage } from '../../services/storage.ts';
import { ownLevels, progress } from '../../services/stored/levels.ts';
import { warn, warnOf } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { ChallengeButton } from '../../ui/ghosts/challenge-button.tsx';
import { type Chosen, SHIPPED_LEVELS } from './chosen.ts';
import { ShareLevel } from './more-dialog.tsx';
import { goOnFrom, watchSolution } from './navigation.ts';
import { Stars } from './parts.tsx';

interface ResultProps {
  readonly chosen: Chosen;
  readonly isProved: boolean;
  readonly match: Match;
}

/** Shown from the moment that a try ends, when it stores any win. */
export function Result({ chosen, isProved, match }: ResultProps): JSX.Element | null {
  const { level, entry, number } = chosen;
  const { position, canDismiss } = useLive(match);
  const [{ replay, win, earlier, wasProved }] = useState(() => ({
    replay: match.round.replay,
    win: winOf(level, position),
    earlier: bestOf(progress.peek(), level),
    wasProved: isProved,
  }));
  const [track] = replay.tracks;
  const stars = starsFor(level, win);

  function prove(draft: Level): void {
    if (!entry || !win) return;
    const proved = provedBy(draft, win, track);
    if (proved) ownLevels.saveOrHold(entry.name, makeLevel(proved), entry).catch(warnOf);
    else warn('That run is too long to be a proof.');
  }

  useLayoutEffect(() => {
    if (win) void storage.update(PROGRESS, (old) => withWin(old, level, win, track));
    if (!isProved && stars === MOST_STARS) prove(level);
  }, []);

  if (!canDismiss) return null;
  if (!win)
    return (
      <div class="card level-result">
        <h2>{describeLoss(position)}</h2>
        <p class="big">
          {position.snakes[0].score}/{level.goal}
        </p>
        <div class="row">
          <Button primary onClick={() => match.next()}>
            Try again <kbd>Enter</kbd>
          </Button>
          {isProved && <Button onClick={() => watchSolution(chosen)}>Solution</Button>}
        </div>
      </div>
    );

  const isLast = number === SHIPPED_LEVELS.length;
  return (
    <div class="card level-result">
      <h2>
        {isProved && !wasProved ? 'Proved' : 'Won'}: {describeWin(level, win)}{' '}
        {earlier && isBetter(win, earlier) && <span class="good">New best!</span>}
      </h2>
      <Stars stars={stars} />
      <p class="quiet">{describeMarks(level)}</p>
      <div class="row">
        {number && (
          <Button primary onClick={() => goOnFrom(chosen)}>
            {isLast ? 'All levels' : 'Next'} <kbd>Enter</kbd>
          </Button>
        )}
        <Button primary={!number} onClick={() => match.next()}>
          Again <kbd>{number ? 'R' : 'Enter'}</kbd>
        </Button>
        {entry && !isProved && stars < MOST_STARS && (
          <Button onClick={() => prove({ ...level, marks: undefined })}>Set stars by this run</Button>
        )}
        {entry && isProved && <ShareLevel chosen={chosen} />}
        {isProved && <ChallengeButton compact replay={replay} />}
      </div>
    </div>
  );
}
