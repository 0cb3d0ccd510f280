import type { JSX } from 'preact';
import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import {
  describeRoundResult,
  describeWait,
  namesOf,
  RECONNECTING,
  winsOf,
} from '../../../../online/words.ts';
import { useLive } from '../../../services/live.ts';
import { Button } from '../../../ui/button.tsx';
import { ReplayButton } from '../../../ui/game/replay-button.tsx';
import { Tally } from '../../../ui/game/scoreboard/tally.tsx';
import { StartButton } from '../start-button.tsx';
import type { Visit } from '../visit.ts';

export function ResultCard({ visit, round }: { visit: Visit; round: PredictedRound }): JSX.Element {
  const { client, replayName } = useLive(visit);
  return (
    <div class="card result room-result">
      <h2>
        {describeRoundResult(round)}
        <span class="quiet">{client.status === 'reconnecting' ? RECONNECTING : describeWait(client)}</span>
      </h2>
      <Tally
        position={round.confirmed}
        names={namesOf(round)}
        wins={winsOf(round)}
        rounds={round.start.rounds}
      />
      <div class="row">
        <StartButton visit={visit} />
        <Button onClick={() => visit.change({ dismissedRound: round.start.id })}>
          Lobby <kbd>Esc</kbd>
        </Button>
        <ReplayButton name={replayName} />
      </div>
    </div>
  );
}
