import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { LobbyView } from '../../../../online/messages.ts';
import { describeWait, RECONNECTING } from '../../../../online/words.ts';
import { CONFIRM_KEYS } from '../../../../play/input/keys.ts';
import type { Setup } from '../../../../play/setup.ts';
import { useFrames } from '../../../services/hooks.ts';
import { pollPads } from '../../../services/input/gamepads.ts';
import { isDialogOpen, usePageKeys } from '../../../services/input/keys.ts';
import { useLive } from '../../../services/live.ts';
import { Button } from '../../../ui/button.tsx';
import { keymapOf, slotOfPad, takeSeat } from '../controls.ts';
import { leaveRoom } from '../navigation.ts';
import { StartButton, startOrReady } from '../start-button.tsx';
import type { Visit } from '../visit.ts';
import { ChosenGame, HostChoices } from './choices.tsx';
import { Invite } from './invite.tsx';
import { Roster } from './roster.tsx';
import './lobby.css';

interface LobbyScreenProps {
  readonly visit: Visit;
  readonly lobby: LobbyView;
  readonly setup: Setup;
}

/** A room between rounds. */
export function LobbyScreen({ visit, lobby, setup }: LobbyScreenProps): JSX.Element {
  const { client, invitation } = useLive(visit);
  const isPlaying = client.round && !client.round.result;
  // Nobody steers from here, so a bot does meanwhile.
  useLayoutEffect(() => {
    visit.reportPresence(!isPlaying || !client.round?.isSteering);
  }, [visit, isPlaying]);

  usePageKeys(({ code, repeat }) => {
    if (CONFIRM_KEYS.includes(code) && !repeat) startOrReady(visit);
    const steer = keymapOf(client).get(code);
    return CONFIRM_KEYS.includes(code) || (steer !== undefined && takeSeat(client, steer.seat));
  });
  useFrames(() => {
    for (const { pad, button } of pollPads()) {
      const slot = slotOfPad(client, pad);
      if (isDialogOpen() || takeSeat(client, slot)) continue;
      if (button === 'confirm' || button === 'pause') startOrReady(visit);
    }
  });

  return (
    <div class={client.isHost ? 'sheet lobby hosting' : 'sheet lobby'}>
      <section class="panel start" aria-label="Start">
        <div class="row unbroken">
          {isPlaying ? (
            <Button primary onClick={() => visit.change({ dismissedRound: undefined })}>
              Back to the round
            </Button>
          ) : (
            <StartButton visit={visit} />
          )}
          {isPlaying && client.isHost && (
            <Button onClick={() => client.send({ type: 'stop' })}>End it</Button>
          )}
          <Button onClick={() => leaveRoom(visit)}>Leave</Button>
        </div>
        <p class="quiet" role="status">
          {client.status === 'reconnecting' ? RECONNECTING : describeWait(client)}
        </p>
      </section>
      <Invite invitation={invitation} />
      <Roster visit={visit} lobby={lobby} />
      {client.isHost ? (
        <HostChoices visit={visit} lobby={lobby} setup={setup} />
      ) : (
        <ChosenGame lobby={lobby} setup={setup} />
      )}
    </div>
  );
}
