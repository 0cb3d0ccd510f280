import type { JSX } from 'preact';
import { lengthOf } from '../../../../engine/core/position.ts';
import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import { namesOf, RECONNECTING } from '../../../../online/words.ts';
import { describeDeath, lastDeathOf } from '../../../../play/words.ts';
import { useFrames } from '../../../services/hooks.ts';
import { useLive } from '../../../services/live.ts';
import { palette } from '../../../services/media.ts';
import { IconButton } from '../../../ui/button.tsx';
import { Swatch } from '../../../ui/game/scoreboard/standings.tsx';
import { useCrashBuzz } from '../phone.ts';
import type { Visit } from '../visit.ts';
import { OwnPad } from './own-pad.tsx';
import { ResultCard } from './result.tsx';
import { useSteering } from './steering.ts';
import { tickRound } from './tick.ts';

interface ControllerProps {
  readonly visit: Visit;
  readonly round: PredictedRound;
  readonly canDismiss: boolean;
}

/** A phone at a party: all pad, in its snake's colour. */
export function Controller({ visit, round, canDismiss }: ControllerProps): JSX.Element {
  const { client } = useLive(visit);
  const {
    start,
    confirmed,
    phase,
    ownSeats: [seat],
  } = useLive(round);
  const snake = confirmed.snakes.at(seat);
  const steer = useSteering(visit, round, { isTurned: false, canDismiss });
  useFrames((now) => tickRound(visit, round, now));
  useCrashBuzz(snake);

  function status(): string {
    if (client.status === 'reconnecting') return RECONNECTING;
    if (phase === 'countdown') return `Watch the big screen: ${round.count}`;
    if (!snake) return 'You steer the prize';
    const death = snake.lives === 0 && lastDeathOf(snake);
    return death
      ? `Out: ${describeDeath(death, (culprit) => namesOf(round)[culprit])}`
      : `Length ${lengthOf(confirmed, snake)}`;
  }

  const { seats, prize, board } = palette.value;
  return (
    <div class="screen">
      <div
        class="controller"
        data-phase={phase}
        data-out={snake?.lives === 0 || undefined}
        style={{ '--seat': snake ? seats[seat] : prize, '--on-seat': board }}
      >
        <div class="row unbroken">
          <IconButton icon="left" label="Lobby" onClick={() => visit.change({ dismissedRound: start.id })} />
          {snake && <Swatch seat={seat} />}
          <p class="grow">
            <strong>{start.seats[seat].name}</strong> <span class="quiet">{status()}</span>
          </p>
          <IconButton icon="eye" label="Show the board" onClick={() => visit.change({ wantsBoard: true })} />
        </div>
        {canDismiss ? <ResultCard visit={visit} round={round} /> : <OwnPad round={round} onMove={steer} />}
      </div>
    </div>
  );
}
