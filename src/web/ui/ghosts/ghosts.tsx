import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { Replay } from '../../../engine/replay/replay.ts';
import { Ghost } from '../../../play/ghosts/ghost.ts';
import type { Match } from '../../../play/match/match.ts';
import { bestRunOf, GHOSTS, withRun } from '../../../play/storage/documents/ghosts.ts';
import type { Scene } from '../../board/paint/scene.ts';
import { useLive } from '../../services/live.ts';
import { storage, storedDocument } from '../../services/storage.ts';
import { IconButton } from '../button.tsx';
import { paintGhost } from './paint.ts';

/** The seat whose colour a friend's ghost has. One's own has none. */
const RIVAL_SEAT = 7;

const ghosts = storedDocument(GHOSTS);

interface GhostsProps {
  /** A person's solo match with a fixed seed. */
  readonly match: Match;
  readonly rival: Replay | undefined;
  /** Where it leaves the painting of the ghosts, for each frame to use. */
  readonly underlay: { current: Scene['underlay'] };
}

/** Keeps a person's best run, and plays it and any friend's beside the match. It shows as the switch for them. */
export function Ghosts({ match, rival, underlay }: GhostsProps): JSX.Element | null {
  const { round, phase, options } = useLive(match);
  const { runs, isShown: isUsuallyShown } = ghosts.value;
  // Whoever opens a challenge has come to see its ghost, whatever they chose for their own.
  const [isRivalShown, setRivalShown] = useState(true);
  const isShown = rival ? isRivalShown : isUsuallyShown;
  const friend = useMemo(() => rival && new Ghost(rival), [rival]);
  const own = useMemo(() => {
    const best = bestRunOf({ ...GHOSTS.initial, runs }, options);
    return best && new Ghost(best);
  }, [runs, options]);

  useEffect(() => void ghosts.refresh(), []);
  useLayoutEffect(() => {
    if (phase !== 'over') return;
    const { replay } = round;
    void storage.update(GHOSTS, (old) => withRun(old, options, replay, Date.now()));
  }, [phase, round, options]);
  useLayoutEffect(() => {
    underlay.current = (brush, { position, progress }) => {
      const { ink, seats } = brush.palette;
      if (own && isShown && isUsuallyShown) paintGhost(brush, own.at(position.steps, progress), ink);
      if (friend && isShown) paintGhost(brush, friend.at(position.steps, progress), seats[RIVAL_SEAT]);
    };
    return () => {
      underlay.current = undefined;
    };
  });

  function toggle(): void {
    if (rival) setRivalShown(!isShown);
    else void storage.update(GHOSTS, (old) => ({ ...old, isShown: !isShown }));
  }

  if (!own && !friend) return null;
  return <IconButton icon="ghost" label="Ghost" pressed={isShown} onClick={toggle} />;
}
