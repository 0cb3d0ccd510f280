import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import type { LobbyView } from '../../../../online/messages.ts';
import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import { useLive } from '../../../services/live.ts';
import { isTouchScreen } from '../../../services/media.ts';
import type { Visit } from '../visit.ts';
import { Controller } from './controller.tsx';
import { RoundStage } from './stage.tsx';
import './round.css';

/** How long a result ignores keys, and leaves the last step in view. */
const RESULT_GUARD_MS = 1000;

interface RoundScreenProps {
  readonly visit: Visit;
  readonly round: PredictedRound;
  readonly lobby: LobbyView;
}

/** A round as a board or, on a phone at a party, as a controller. */
export function RoundScreen({ visit, round, lobby }: RoundScreenProps): JSX.Element {
  const { client, wantsBoard } = useLive(visit);
  const { phase } = useLive(round);
  const [settled, setSettled] = useState<PredictedRound>();
  const canBeController = lobby.isParty && !client.isHost && isTouchScreen.value && round.ownSeats.length > 0;
  client.isController = canBeController && !wantsBoard;

  useLayoutEffect(() => visit.reportPresence(true), [visit]);
  useEffect(() => {
    const timer = setTimeout(() => phase === 'over' && setSettled(round), RESULT_GUARD_MS);
    return () => clearTimeout(timer);
  }, [round, phase]);

  const props = { visit, round, lobby, canDismiss: settled === round };
  return client.isController ? (
    <Controller {...props} />
  ) : (
    <RoundStage {...props} canBeController={canBeController} />
  );
}
