import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { spokenCode } from '../../../../online/invitation.ts';
import { type LobbyView, OWN_SLOT } from '../../../../online/messages.ts';
import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import {
  describeCrowding,
  describeRoundResult,
  hasStandIn,
  namesOf,
  RECONNECTING,
  winsOf,
} from '../../../../online/words.ts';
import { Board } from '../../../board/board.tsx';
import { turnedSize } from '../../../board/paint/brush.ts';
import type { Scene } from '../../../board/paint/scene.ts';
import { Turned } from '../../../board/turned.ts';
import { markChanged, useLive } from '../../../services/live.ts';
import { looks } from '../../../services/stored/looks.ts';
import { IconButton } from '../../../ui/button.tsx';
import { FullScreenButton } from '../../../ui/game/full-screen.tsx';
import { Prompt } from '../../../ui/game/prompt.tsx';
import { RoundStatus, Standings } from '../../../ui/game/scoreboard/standings.tsx';
import { Wins } from '../../../ui/game/scoreboard/tally.tsx';
import { useSwipes } from '../../../ui/game/touch/swipes.ts';
import { useUpright } from '../../../ui/game/touch/upright.ts';
import { Stage } from '../../../ui/stage.tsx';
import { isBigScreen } from '../controls.ts';
import { useCrashBuzz } from '../phone.ts';
import type { Visit } from '../visit.ts';
import { OwnPad } from './own-pad.tsx';
import { ResultCard } from './result.tsx';
import { useSteering } from './steering.ts';
import { tickRound } from './tick.ts';

/** For how long one's own snake is pointed out, at the start and after a reconnection. */
const LABEL_SECONDS = 1;

interface RoundStageProps {
  readonly visit: Visit;
  readonly round: PredictedRound;
  readonly lobby: LobbyView;
  readonly canDismiss: boolean;
  readonly canBeController: boolean;
}

/** A round with its board. */
export function RoundStage({
  visit,
  round,
  lobby,
  canDismiss,
  canBeController,
}: RoundStageProps): JSX.Element {
  const { client, invitation } = useLive(visit);
  const { start, position, confirmed, phase, ownSeats } = useLive(round);
  const { rules } = position;
  const stage = useRef<HTMLDivElement>(null);
  const names = namesOf(round);
  const battle = useMemo(() => ({ round: { position, botNames: names } }), [round]);
  const firstStep = useMemo(() => position.steps, [round]);
  const touchSeat = ownSeats.find((seat) => start.seats[seat].slot === OWN_SLOT);
  const upright = useUpright(stage, rules.size, !looks.value.hasLargePad && touchSeat !== rules.players);
  // Controllers cannot know that the big screen is turned.
  const isTurned = upright.isTurned && !isBigScreen(client);
  const steer = useSteering(visit, round, { isTurned, canDismiss });
  const swipes = useSwipes(steer, () => {});
  useCrashBuzz(confirmed.snakes[touchSeat ?? -1]);

  function nextScene(now: number): Scene {
    tickRound(visit, round, now);
    markChanged(battle, `${position.steps} ${confirmed.steps}`);
    // A screen that others play by clears the fog round all of them.
    const sharesView = isBigScreen(client) || ownSeats.length === 0;
    return {
      position,
      progress: round.progress,
      isPredicted: round.isSteering,
      bots: sharesView ? round.botNames : names.map((name, seat) => (ownSeats.includes(seat) ? null : name)),
      intentOf: (seat) => round.intentOf(seat),
      labelOf,
    };
  }

  function labelOf(seat: number): string {
    if (seat === touchSeat && position.steps < firstStep + LABEL_SECONDS * rules.speed) return 'You';
    if (round.phase === 'countdown') return names[seat];
    return round.phase === 'playing' && hasStandIn(lobby, start.seats[seat]) ? `Bot for ${names[seat]}` : '';
  }

  function overlay(): JSX.Element | null {
    if (canDismiss) return <ResultCard visit={visit} round={round} />;
    const text =
      phase === 'over'
        ? describeRoundResult(round)
        : phase === 'countdown' && <strong class="count">{round.count}</strong>;
    const shown = client.status === 'reconnecting' ? RECONNECTING : text;
    return shown ? <Prompt match={round}>{shown}</Prompt> : null;
  }

  const isPersonAlive = confirmed.snakes.some(
    ({ seat, lives }) => lives > 0 && round.botNames[seat] === null,
  );
  const hasNextSeat = lobby.players.some(
    ({ id, member }) => member === client.member && lobby.seats.includes(id),
  );
  const watching = isBigScreen(client)
    ? `Room ${spokenCode(invitation.code)}`
    : `Watching. ${hasNextSeat ? 'You play the next round.' : describeCrowding(client)}`;
  return (
    <Stage
      stageRef={stage}
      shape={isTurned ? turnedSize(rules.size) : rules.size}
      data-phase={phase}
      {...swipes}
      bar={
        <Standings
          match={battle}
          extra={(seat) =>
            hasStandIn(lobby, start.seats[seat]) ? (
              <span class="quiet">away</span>
            ) : (
              <Wins wins={winsOf(round)[seat]} rounds={start.rounds} />
            )
          }
        />
      }
      hud={
        <>
          <IconButton
            icon="left"
            label="Lobby"
            shortcut="Escape"
            onClick={() => visit.change({ dismissedRound: start.id })}
          />
          <RoundStatus match={battle} />
          <span class="hud-buttons">
            {client.isHost && phase === 'playing' && !isPersonAlive && (
              <IconButton icon="last" label="Speed up" onClick={() => client.send({ type: 'hurry' })} />
            )}
            {canBeController && (
              <IconButton
                icon="keys"
                label="Controller only"
                onClick={() => visit.change({ wantsBoard: false })}
              />
            )}
            <FullScreenButton stage={stage} />
          </span>
        </>
      }
      controls={
        touchSeat === undefined ? (
          <p class="quiet watching">{watching}</p>
        ) : (
          <div class={upright.isPadSlim ? 'pads slim' : 'pads'}>
            <OwnPad round={round} onMove={steer} />
          </div>
        )
      }
    >
      <Turned.Provider value={isTurned}>
        <Board size={rules.size} scene={nextScene}>
          {overlay()}
        </Board>
      </Turned.Provider>
    </Stage>
  );
}
