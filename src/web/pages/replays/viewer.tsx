import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { makeReplay } from '../../../engine/replay/file.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { pressReplayKey } from '../../../play/input/commands.ts';
import { ReplayMatch } from '../../../play/match/replay-match.ts';
import { Review } from '../../../play/review/review.ts';
import { answerAt } from '../../../play/review/words.ts';
import { originOf, outcome, replayName } from '../../../play/words.ts';
import { Board } from '../../board/board.tsx';
import type { Scene } from '../../board/paint/scene.ts';
import { download } from '../../services/files.ts';
import { usePageKeys } from '../../services/input/keys.ts';
import { markChanged } from '../../services/live.ts';
import { playStep } from '../../services/sound.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { sceneOf, tickMatch } from '../../ui/game/match-scene.ts';
import { SoloFigures } from '../../ui/game/scoreboard/hud.tsx';
import { Standings } from '../../ui/game/scoreboard/standings.tsx';
import { ChallengeButton } from '../../ui/ghosts/challenge-button.tsx';
import { Stage } from '../../ui/stage.tsx';
import { GifButton } from './gif-button.tsx';
import { usePlace } from './place.ts';
import { Latency, ReviewBar } from './review.tsx';
import { Transport } from './transport.tsx';

/** Characters of a shout that are shown beside a head. */
const LABEL_LENGTH = 24;

interface ViewerProps {
  readonly replay: Replay;
  /** In the browser's history of games, if it is there. */
  readonly name?: string;
  readonly onBack: () => void;
}

export function ReplayViewer({ replay, name, onBack }: ViewerProps): JSX.Element {
  const match = useMemo(() => new ReplayMatch(replay, { stepped: playStep }), [replay]);
  const review = useMemo(
    () => (replay.rules.moves === 'together' ? new Review(replay, match) : undefined),
    [match],
  );
  usePageKeys(({ code }) => pressReplayKey(match, code));
  usePlace(name, match, review);

  function sceneAt(now: number): Scene {
    const scene = tickMatch(match, now);
    if (!review) return scene;
    review.tick();
    markChanged(review, `${review.seat} ${review.analysis?.step} ${review.status}`);
    // The search may have wound the match since.
    return { ...sceneOf(match), verdict: review.analysis, labelOf };
  }

  function labelOf(seat: number): string {
    const shout = [...answerAt(replay, seat, match.position.steps).shout];
    return shout.length > LABEL_LENGTH ? `${shout.slice(0, LABEL_LENGTH - 1).join('')}…` : shout.join('');
  }

  const latencyOf = (seat: number): JSX.Element => (
    <Latency replay={replay} seat={seat} step={match.position.steps} />
  );
  const isSolo = replay.rules.mode === 'solo';
  const bar = (
    <div class="row unbroken replay-head">
      <IconButton icon="left" label="Back" onClick={onBack} />
      <div class="grow">
        <h2>
          {RULESETS[replay.ruleset].title} <span class="quiet">{originOf(replay)}</span>
        </h2>
        <p class="quiet">{outcome(replay)}</p>
      </div>
      <Button
        compact
        icon="download"
        onClick={() => download(`${replayName(replay)}.json`, makeReplay(replay), 'application/json')}
      >
        Download
      </Button>
      <GifButton replay={replay} />
    </div>
  );
  const soloHud = (
    <>
      <SoloFigures match={match} />
      <ChallengeButton compact replay={replay} />
    </>
  );
  return (
    <Stage
      shape={replay.rules.size}
      bar={bar}
      hud={isSolo ? soloHud : <Standings match={match} extra={latencyOf} />}
      controls={
        <Transport match={match} last={replay.result.steps}>
          {review && <ReviewBar replay={replay} match={match} review={review} />}
        </Transport>
      }
    >
      <Board size={replay.rules.size} scene={sceneAt} />
    </Stage>
  );
}
