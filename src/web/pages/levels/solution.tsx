import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Replay } from '../../../engine/replay/replay.ts';
import { pressReplayKey } from '../../../play/input/commands.ts';
import { Match } from '../../../play/match/match.ts';
import { Board } from '../../board/board.tsx';
import { usePageKeys } from '../../services/input/keys.ts';
import { useLive } from '../../services/live.ts';
import { goTo } from '../../services/router.ts';
import { playStep } from '../../services/sound.ts';
import { Button, IconButton, PlayButton } from '../../ui/button.tsx';
import { tickMatch } from '../../ui/game/match-scene.ts';
import { PaceSlider } from '../../ui/game/pace/pace-slider.tsx';
import { Stage } from '../../ui/stage.tsx';
import type { Chosen } from './chosen.ts';
import { LevelFigures, LevelHead } from './parts.tsx';

/** A level's proof, for whoever is stuck. */
export function Solution({ chosen, proof }: { chosen: Chosen; proof: Replay }): JSX.Element {
  const [match] = useState(() => Match.ofReplay(proof, { stepped: playStep }));
  const { position, isRunning, phase } = useLive(match);
  const play = (): void => goTo('levels', chosen.query);
  usePageKeys(({ code }) => {
    if (code !== 'Escape' && code !== 'Enter') return pressReplayKey(match, code);
    play();
    return true;
  });

  const { size } = proof.rules;
  return (
    <Stage
      shape={size}
      data-phase={phase}
      bar={<LevelHead chosen={chosen} before={<IconButton icon="left" label="Back" onClick={play} />} />}
      hud={<LevelFigures level={chosen.level} match={match} />}
      controls={
        <div class="solution">
          <div class="row unbroken">
            <PlayButton isPlaying={isRunning} onClick={() => match.togglePause()} />
            <input
              type="range"
              aria-label="Step"
              max={proof.result.steps}
              value={position.steps}
              onInput={({ currentTarget }) => match.seek(currentTarget.valueAsNumber)}
            />
          </div>
          <PaceSlider pace={match.pace} />
          <Button primary onClick={play}>
            Your turn <kbd>Enter</kbd>
          </Button>
        </div>
      }
    >
      <Board size={size} scene={(now) => tickMatch(match, now)} />
    </Stage>
  );
}
