import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import type { Direction } from '../../../engine/board/direction.ts';
import { DROP_SHIELD } from '../../../engine/core/player.ts';
import { CONFIRM_KEYS, isBindable, type Keymap, PAUSE_KEY } from '../../../play/input/keys.ts';
import { BotInsights } from '../../../play/match/bot-insights.ts';
import { realClock } from '../../../play/match/clock.ts';
import { PACE_KEYS } from '../../../play/match/pace.ts';
import type { Round } from '../../../play/match/round.ts';
import { Board } from '../../board/board.tsx';
import type { Scene } from '../../board/paint/scene.ts';
import { type PadPress, pollPads } from '../../services/gamepads.ts';
import { isDialogOpen, usePageKeys, usePauseWhenAway } from '../../services/hooks.ts';
import { playCount } from '../../services/sound.ts';
import { changeSettings, settings } from '../../services/storage.ts';
import { Button, IconButton, PlayButton } from '../button.tsx';
import { PaceBar } from './pace-bar.tsx';
import { Pad, useSwipes } from './touch.tsx';

const INSIGHTS_KEY = 'KeyO';

interface RoundStageProps {
  readonly round: Round;
  readonly keymap: Keymap;
  /** The seat that touch steers, if any does. */
  readonly touchSeat: number | undefined;
  readonly seatOfPad: (pad: number) => number | undefined;
  /** A name for each snake, shown beside it whenever play is not under way. */
  readonly labelOf?: (seat: number) => string;
  /** A gamepad's B, while the round is paused or over. */
  readonly onBack?: () => void;
  /** These two are drawn again whenever the round changes. */
  readonly hud: () => ComponentChildren;
  readonly overlay: () => ComponentChildren;
}

/** A round in play: its clock, its board, and every way of steering it. */
export function RoundStage(props: RoundStageProps): JSX.Element {
  const { round, keymap, touchSeat, seatOfPad, labelOf, onBack, hud, overlay } = props;
  const { rules } = round.setup;
  const showsInsights = settings.value.showsSlime;
  const hasBots = round.seatedBots.length > 0;
  const hasPeople = round.bots.includes(null);
  const insights = useMemo(() => new BotInsights(round), [round]);
  const [, redraw] = useState('');
  const stage = useRef<HTMLDivElement>(null);
  const count = useRef(0);

  function toggleInsights(): void {
    changeSettings((old) => ({ ...old, showsSlime: !showsInsights }));
  }

  function steer(seat: number | undefined, move: Direction): void {
    if (seat !== undefined) round.steer({ seat, move });
    else if (round.phase === 'ready') round.confirm();
  }

  function pressPad({ pad, button }: PadPress): void {
    const seat = seatOfPad(pad);
    const steersPrize = seat === rules.players && round.phase === 'playing';
    if (button === 'pause') round.togglePause();
    else if (button === 'confirm' && steersPrize) round.steer({ seat, move: DROP_SHIELD });
    else if (button === 'confirm') round.confirm();
    else if (button !== 'back') steer(seat, button);
    else if (round.phase === 'paused' || round.canDismiss) onBack?.();
  }

  function nextScene(now: number): Scene {
    const presses = pollPads();
    if (isDialogOpen() || document.hidden) round.pause();
    else presses.forEach(pressPad);
    round.tick(now, realClock);

    const counted = round.phase === 'countdown' ? round.count : 0;
    if (counted !== count.current && round.phase !== 'paused') playCount(counted === 0);
    count.current = counted;
    redraw(`${round.phase} ${counted} ${round.canDismiss} ${round.pace.label} ${round.position.steps}`);
    return {
      position: round.position,
      progress: round.progress,
      intentOf: (seat) => round.intentOf(seat),
      labelOf: round.phase === 'playing' || round.phase === 'over' ? undefined : labelOf,
      insights: showsInsights ? insights.read(realClock) : undefined,
      speedFactor: round.speedFactor,
    };
  }

  usePageKeys(({ code, repeat }) => {
    // Among friends it lies too near to I, J, K and L.
    const isAlone = round.isWatched || round.bots.filter((bot) => bot === null).length === 1;
    if (code === INSIGHTS_KEY && hasBots && isAlone && !keymap.has(code)) {
      if (!repeat) toggleInsights();
      return true;
    }
    const isPaceKey = round.isWatched && PACE_KEYS.has(code);
    const isGameKey = isPaceKey || keymap.has(code) || code === PAUSE_KEY || CONFIRM_KEYS.includes(code);
    const isStarter = round.phase === 'ready' && isBindable(code) && !code.startsWith('Shift');
    if (!isGameKey && !isStarter) return false;
    // From here on Enter and Space belong to the game, not to whichever button was clicked last.
    stage.current?.focus({ preventScroll: true });
    if (!repeat || isPaceKey) round.pressKey(code, keymap);
    return true;
  });
  usePauseWhenAway(round);
  const swipes = useSwipes(
    (direction) => steer(touchSeat, direction),
    () => round.phase !== 'over' && round.confirm(),
  );

  const isRunning = round.phase === 'playing' || round.phase === 'countdown';
  const playButton = (
    <PlayButton isPlaying={isRunning} onClick={() => (isRunning ? round.pause() : round.confirm())} />
  );
  return (
    <div ref={stage} class="stage" tabIndex={-1} data-phase={round.phase} {...swipes}>
      <div class="hud">
        {hud()}
        <span class="hud-buttons">
          {hasBots && hasPeople && (
            <IconButton
              icon="eye"
              label="Thinking"
              shortcut="O"
              pressed={showsInsights}
              onClick={toggleInsights}
            />
          )}
          {hasPeople && playButton}
          {document.fullscreenEnabled && (
            <IconButton
              icon="fullScreen"
              label="Full screen"
              onClick={() =>
                document.fullscreenElement ? document.exitFullscreen() : stage.current?.requestFullscreen()
              }
            />
          )}
        </span>
      </div>
      <Board size={rules.size} scene={nextScene}>
        {overlay()}
      </Board>
      {hasPeople && round.isWatched && <PaceBar round={round} floats />}
      {!hasPeople && (
        <PaceBar round={round}>
          <Button icon="eye" pressed={showsInsights} onClick={toggleInsights}>
            Thinking <kbd>O</kbd>
          </Button>
          {playButton}
        </PaceBar>
      )}
      {touchSeat !== undefined && (
        <Pad
          relative={rules.relative}
          canSwap={rules.doubleHead > 0}
          onSteer={(way) => steer(touchSeat, way)}
        />
      )}
    </div>
  );
}
