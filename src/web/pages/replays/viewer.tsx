import type { ComponentChildren, ComponentProps, JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { canPlayOn } from '../../../battlesnake/opening.ts';
import { hasRequests } from '../../../battlesnake/replay-requests.ts';
import { makeReplay } from '../../../engine/replay/file.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { isCrowd } from '../../../engine/rules.ts';
import { pressReplayKey } from '../../../play/input/commands.ts';
import type { Match } from '../../../play/match/match.ts';
import { ReplayMatch } from '../../../play/match/replay-match.ts';
import { occupantNames, SOMEONE } from '../../../play/names.ts';
import { Review } from '../../../play/review.ts';
import { fileNameOf, replayTitle } from '../../../play/title.ts';
import { TurnEditor } from '../../../play/turn-editor.ts';
import { describeEnd, minutesAndSeconds, replayName } from '../../../play/words.ts';
import { Board } from '../../board/board.tsx';
import type { Scene } from '../../board/brush.ts';
import { paintLosingMoves } from '../../board/insights.ts';
import { download } from '../../services/files.ts';
import { markChanged, useLazy, useLive, useWindowEvent } from '../../services/hooks.ts';
import { usePageKeys } from '../../services/keys.ts';
import { usualSkin } from '../../services/looks.ts';
import { media } from '../../services/media.ts';
import { playStep } from '../../services/sound.ts';
import { lastChoice, rememberChoice } from '../../services/storage.ts';
import { warnNotLoaded } from '../../services/toasts.ts';
import { Button, IconButton, PlayButton } from '../../ui/button.tsx';
import { ChallengeButton } from '../../ui/game/challenge-button.tsx';
import { useCamera } from '../../ui/game/crowd.tsx';
import { SoloFigures } from '../../ui/game/hud.tsx';
import { sceneOf, tickMatch } from '../../ui/game/match-scene.ts';
import { ownSeatIn, useOwnColour } from '../../ui/game/own-colour.ts';
import { PaceSlider } from '../../ui/game/pace.tsx';
import { Standings } from '../../ui/game/standings.tsx';
import { Stage } from '../../ui/stage.tsx';
import { Chance, isGraphed, Scrubber } from './chances.tsx';
import { paintBestMove, paintCoordinates } from './marks.ts';
import { Details, Latency, ReviewBar } from './review.tsx';

/** A longer shout would hide the board, so it is shown only under it. */
const LABEL_LENGTH = 24;

const hasRoomBeside = media('(min-width: 1200px) and (min-height: 481px)');

// Both need the hunter's networks.
const loadAnalysis = () => import('../../../battlesnake/analysis.ts');
const loadEditScreen = () => import('./edit.tsx');

interface ViewerProps {
  readonly replay: Replay;
  /** In the browser's history of games, if it is there. */
  readonly name?: string;
  /** Opens a game that was played on from this one. */
  readonly onStudy: (replay: Replay) => void;
  readonly onBack: () => void;
}

export function ReplayViewer({ replay, name, onStudy, onBack }: ViewerProps): JSX.Element {
  const match = useMemo(() => new ReplayMatch(replay, { stepped: playStep }), [replay]);
  const inCrowd = isCrowd(replay.rules);
  const review = useMemo(
    () => (replay.rules.moves === 'together' && !inCrowd ? new Review(replay, match) : undefined),
    [match],
  );
  const analyser = useLazy(loadAnalysis, review !== undefined);
  const game = useMemo(() => analyser && new analyser.GameAnalysis(replay), [analyser, replay]);
  if (review) review.game = game;
  const [editor, setEditor] = useState<TurnEditor>();
  const editing = useLazy(loadEditScreen, editor !== undefined);
  const canEdit = review !== undefined && hasRequests(replay) && canPlayOn(replay);
  usePageKeys(({ code }) => {
    if (editor) return false;
    if (code !== 'KeyT' || !canEdit) return pressReplayKey(match, code);
    edit();
    return true;
  });
  usePlace(name, { match, review, editor, setEditor });
  // A crowd is followed from the seat of its one person, or else its winner's.
  const ownSeat = ownSeatIn(replay);
  const [isFollowing, setFollowing] = useState(ownSeat !== undefined);
  const followed = isFollowing && inCrowd ? (ownSeat ?? replay.result.winner ?? 0) : undefined;
  const camera = useCamera(replay.rules, followed);
  useOwnColour(ownSeat);

  /** A game that is over has no turn to edit, so that is the one before. */
  function edit(): void {
    match.seek(match.position.steps - +(match.position.end !== null));
    review?.followLiving();
    setEditor(new TurnEditor(match.position));
  }

  if (editor && editing)
    return (
      <editing.EditScreen
        replay={replay}
        editor={editor}
        seat={review?.seat ?? 0}
        onStudy={onStudy}
        onBack={() => setEditor(undefined)}
      />
    );

  function sceneAt(now: number): Scene {
    const scene = tickMatch(match, now);
    if (inCrowd) {
      const { occupants } = match.round;
      return {
        ...scene,
        ownSeat: ownSeat ?? followed,
        labelOf: (seat) => occupants[seat].name ?? '',
      };
    }
    if (!review) return scene;
    review.tick();
    markChanged(review, `${review.seat} ${review.analysis?.step} ${review.status} ${Boolean(game)}`);
    if (game) markChanged(game, Math.floor(20 * game.progress));
    // The search may have wound the match since.
    const { analysis, mistake } = review;
    const overlay: Scene['overlay'] = (brush, { position }) => {
      paintCoordinates(brush, position);
      if (analysis) paintLosingMoves(brush, position, analysis);
      else if (mistake) paintBestMove(brush, position, mistake.seat, mistake.best);
    };
    return { ...sceneOf(match), overlay, labelOf };
  }

  function labelOf(seat: number): string {
    const shout = replay.remarks?.[seat]?.shouts[match.position.steps + 1] ?? '';
    return [...shout].length > LABEL_LENGTH ? '' : shout;
  }

  const figuresOf = (seat: number): JSX.Element => (
    <>
      {game && <Chance analysis={game} seat={seat} step={match.position.steps} />}
      <Latency replay={replay} seat={seat} step={match.position.steps} />
    </>
  );
  const isSolo = replay.rules.kind === 'solo';
  const bar = (
    <div class="row unbroken replay-head">
      <IconButton icon="left" label="Back" caption="Back" onClick={onBack} />
      <div class="grow">
        <h2 class="clipped">{replayTitle(replay)}</h2>
        <p class="quiet clipped">{describeEnd(replay, SOMEONE)}</p>
      </div>
      {canEdit && (
        <IconButton icon="pencil" label="Edit this turn" caption="Edit" shortcut="T" onClick={edit} />
      )}
      <IconButton
        icon="download"
        label="Download"
        caption="Download"
        onClick={() => download(`${replayName(replay)}.json`, makeReplay(replay), 'application/json')}
      />
      <GifButton replay={replay} />
    </div>
  );
  const soloHud = (
    <>
      <SoloFigures match={match} />
      <span class="hud-buttons">
        <ChallengeButton replay={replay} />
      </span>
    </>
  );
  const stage = (
    <Stage
      shape={camera ? undefined : replay.rules.size}
      class="viewer"
      framed
      bar={bar}
      hud={
        isSolo ? (
          soloHud
        ) : (
          <StandingsAtStep match={match} own={followed === undefined ? [] : [followed]} extra={figuresOf} />
        )
      }
      controls={
        <Transport match={match} last={replay.result.steps} review={review}>
          {inCrowd && (
            <Button icon="eye" pressed={isFollowing} onClick={() => setFollowing(!isFollowing)}>
              Follow
            </Button>
          )}
          {review && <ReviewBar replay={replay} match={match} review={review} />}
        </Transport>
      }
    >
      <Board size={replay.rules.size} scene={sceneAt} camera={camera} />
    </Stage>
  );
  if (!review) return stage;
  return (
    <div class="screen study">
      {stage}
      {hasRoomBeside.value && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: keys must be able to scroll it
        <aside class="panel" aria-label="Analysis" tabIndex={0}>
          {isGraphed(game) && <Scrubber label="Chances of winning, by step" match={match} analysis={game} />}
          <Details replay={replay} match={match} review={review} />
        </aside>
      )}
    </div>
  );
}

/** With the names of those who had the seats at the step that is shown. */
function StandingsAtStep(props: ComponentProps<typeof Standings> & { match: Match }): JSX.Element {
  return <Standings {...props} names={occupantNames(useLive(props.match).round.occupants, SOMEONE)} />;
}

interface TransportProps {
  readonly match: ReplayMatch;
  readonly last: number;
  readonly review: Review | undefined;
  /** Shown above the slider. */
  readonly children: ComponentChildren;
}

/** The slider and buttons that wind a replay. */
function Transport({ match, last, review, children }: TransportProps): JSX.Element {
  const { steps: step, rules } = useLive(match).position;
  // A crowd is played against the clock. Other games are studied step by step.
  const shown = (steps: number): string =>
    isCrowd(rules) ? minutesAndSeconds(Math.floor(steps / rules.speed)) : `${steps}`;
  const game = review && useLive(review).game;
  const graphed = isGraphed(game) ? useLive(game) : undefined;
  const stepBy = (steps: number) => (): void => match.seek(match.position.steps + steps);
  return (
    <div class="row centred transport">
      {children}
      <div class="row unbroken track">
        <Scrubber label="Step" match={match} analysis={hasRoomBeside.value ? undefined : graphed} />
        {graphed && (
          <IconButton
            icon="mistake"
            label="Next mistake"
            shortcut="M"
            disabled={graphed.mistakes.length === 0}
            onClick={() => review?.goToMistake()}
          />
        )}
        <span class="quiet counter">
          {shown(step)} / {shown(last)}
        </span>
      </div>
      <span class="row unbroken">
        <IconButton icon="first" label="To the start" onClick={() => match.seek(0)} />
        <IconButton icon="left" label="One step back" onClick={stepBy(-1)} />
        <PlayButton isPlaying={match.isRunning} onClick={() => match.togglePause()} />
        <IconButton icon="right" label="One step on" onClick={stepBy(1)} />
        <IconButton icon="last" label="To the end" onClick={() => match.seek(last)} />
      </span>
      <PaceSlider pace={match.pace} />
    </div>
  );
}

function GifButton({ replay }: { replay: Replay }): JSX.Element {
  const [done, setDone] = useState<number>();
  const job = useRef<AbortController>(undefined);
  const cancel = (): void => job.current?.abort();
  useEffect(() => cancel, [replay]);

  async function save(): Promise<void> {
    job.current = new AbortController();
    const { signal } = job.current;
    setDone(0);
    try {
      const gif = await import('../../../views/gif.ts').catch(warnNotLoaded);
      if (!gif) return;
      const bytes = await gif.makeGif(
        replay,
        (share) => {
          signal.throwIfAborted();
          setDone(share);
          return new Promise((resolve) => setTimeout(resolve));
        },
        usualSkin.value,
      );
      download(`${fileNameOf(replay)}.gif`, bytes, 'image/gif');
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      setDone(undefined);
    }
  }

  return (
    <Button onClick={done === undefined ? save : cancel}>
      {done === undefined ? 'GIF' : `Cancel (${Math.round(done * 100)}%)`}
    </Button>
  );
}

const PAGE = 'replays';

interface Place {
  readonly match: Match;
  readonly review: Review | undefined;
  readonly editor: TurnEditor | undefined;
  readonly setEditor: (editor: TurnEditor) => void;
}

/** Brings a stored game back from a reload at the step where it stood, with the same snake followed and the same edit. */
function usePlace(name: string | undefined, { match, review, editor, setEditor }: Place): void {
  useWindowEvent('pagehide', () => {
    if (name === undefined) return;
    const place = new URLSearchParams({ game: name, step: `${match.position.steps}` });
    if (review?.seat !== undefined) place.set(review.isAtEscape ? 'escape' : 'seat', `${review.seat}`);
    if (editor) place.set('edit', JSON.stringify(editor.turn));
    rememberChoice(PAGE, `${place}`);
  });
  useLayoutEffect(() => {
    const place = new URLSearchParams(name === undefined ? '' : lastChoice(PAGE));
    if (place.get('game') !== name) return;
    rememberChoice(PAGE, '');
    match.seek(Number(place.get('step')) || 0);
    const seatIn = (key: string): number | undefined =>
      match.position.snakes.find(({ seat }) => `${seat}` === place.get(key))?.seat;
    review?.follow(seatIn('seat'));
    if (seatIn('escape') !== undefined) review?.goToEscape(seatIn('escape'));
    if (!place.has('edit') || match.position.end !== null) return;
    const restored = new TurnEditor(match.position);
    if (place.get('edit') !== JSON.stringify(restored.turn))
      restored.replace(JSON.parse(`${place.get('edit')}`));
    setEditor(restored);
  }, [match]);
}
