import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { InputError } from '../../../base/errors.ts';
import { parseTrack } from '../../../engine/replay/track.ts';
import { keymapFor } from '../../../play/input/keys.ts';
import type { Level } from '../../../play/levels/level.ts';
import { bestOf, keyOf } from '../../../play/levels/progress.ts';
import { playTurns, winOf } from '../../../play/levels/stars.ts';
import { seatsFor } from '../../../play/match/seats.ts';
import { GHOSTS, withRun } from '../../../play/storage/documents/ghosts.ts';
import { usePageKeys } from '../../services/input/keys.ts';
import { useLive } from '../../services/live.ts';
import { isTouchScreen } from '../../services/media.ts';
import { goTo } from '../../services/router.ts';
import { settings, storage } from '../../services/storage.ts';
import { progress } from '../../services/stored/levels.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { MatchStage } from '../../ui/game/match-stage.tsx';
import { usePageMatch } from '../../ui/game/page-match.ts';
import { Prompt } from '../../ui/game/prompt.tsx';
import type { Chosen } from './chosen.ts';
import { MoreDialog } from './more-dialog.tsx';
import { goOnFrom, watchSolution } from './navigation.ts';
import { LevelFigures, LevelHead } from './parts.tsx';
import { Result } from './result.tsx';

const RETRY_KEY = 'KeyR';

export function LevelGame({ chosen, isProved }: { chosen: Chosen; isProved: boolean }): JSX.Element {
  const { level } = chosen;
  const { setup, seed } = level;
  const key = useMemo(() => keyOf(level), [level]);
  const game = usePageMatch({ page: 'levels', query: key, setup, seed, seats: seatsFor(setup.rules) });
  const match = useLive(game.match);
  const { phase, isUnfinished, position } = match;
  const { soloKeys } = settings.value;
  const keymap = useMemo(() => keymapFor(soloKeys, 0), [soloKeys]);
  const [isMoreOpen, setMoreOpen] = useState(false);

  useEffect(() => recallGhost(level), [level]);
  usePageKeys(({ code }) => {
    const isRetry = code === RETRY_KEY && !keymap.has(code) && position.steps > 0;
    if (isRetry) game.restart();
    return isRetry;
  });

  const isWaiting = phase === 'ready' || phase === 'paused';
  return (
    <>
      <MatchStage
        match={match}
        keymap={keymap}
        touchSeat={0}
        seatOfPad={() => 0}
        onBack={() => goTo('levels')}
        onDismiss={chosen.number && winOf(level, position) ? () => goOnFrom(chosen) : undefined}
        bar={
          <LevelHead
            chosen={chosen}
            before={<IconButton icon="left" label="All levels" onClick={() => goTo('levels')} />}
            after={<IconButton icon="more" label="More" onClick={() => setMoreOpen(true)} />}
          />
        }
        hud={<LevelFigures level={level} match={match} />}
        actions={
          isWaiting &&
          (isUnfinished ? (
            <Button onClick={() => game.restart()}>Retry</Button>
          ) : (
            isProved && <Button onClick={() => watchSolution(chosen)}>Solution</Button>
          ))
        }
        overlay={
          <>
            {phase === 'ready' && (
              <Prompt match={match}>
                {isUnfinished && 'Life lost. '}
                {!isUnfinished && !isProved && 'Win it to prove it. '}
                {isTouchScreen.value ? 'Tap, swipe or steer' : 'Steer'} to start
              </Prompt>
            )}
            {phase === 'over' && <Result chosen={chosen} isProved={isProved} match={match} />}
          </>
        }
      />
      {isMoreOpen && <MoreDialog chosen={chosen} onClose={() => setMoreOpen(false)} />}
    </>
  );
}

/** The best run is the ghost, even if it was made in a terminal, or so long ago that newer ghosts have pushed it out. */
function recallGhost(level: Level): void {
  const best = bestOf(progress.peek(), level);
  if (!best) return;
  try {
    const { replay } = playTurns(level, parseTrack(best.turns));
    void storage.update(GHOSTS, (ghosts) => withRun(ghosts, level, replay, Date.now()));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
}
