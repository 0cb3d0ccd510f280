import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { type Invitation, makeInvitation, parseCode, parseServer } from '../../../online/invitation.ts';
import { parseSetup } from '../../../play/links/link.ts';
import type { Setup } from '../../../play/setup.ts';
import { useLive } from '../../services/live.ts';
import { forgetQuery, type PageProps } from '../../services/router.ts';
import { warnOf } from '../../services/toasts.ts';
import { Entrance } from './entrance.tsx';
import { LobbyScreen } from './lobby/lobby.tsx';
import { useWakeLock } from './phone.ts';
import { ownAddress, preferences } from './preferences.ts';
import { RefusedScreen } from './refused.tsx';
import { RoundScreen } from './round/round.tsx';
import { currentVisit, Visit } from './visit.ts';
import './friends.css';

/** `room` is a code to join, and `host` the rules of a room to open. */
function readQuery(query: string): { invitation?: Invitation; setup?: Setup } {
  const { room, server, host } = Object.fromEntries(new URLSearchParams(query));
  try {
    if (room !== undefined)
      return { invitation: { code: parseCode(room), server: server ? parseServer(server) : ownAddress() } };
    return host === undefined ? {} : { setup: parseSetup(host) };
  } catch (error) {
    warnOf(error, 'This link does not work: ');
    return {};
  }
}

export default function FriendsPage({ query }: PageProps): JSX.Element | null {
  const [{ invitation, setup }] = useState(() => readQuery(query));
  const [isLoaded, setLoaded] = useState(false);
  useEffect(() => {
    // Back should lead to the page, and not open another room.
    if (setup) forgetQuery();
    void preferences.refresh().then(() => {
      const visit = currentVisit.peek();
      const isHere = visit && invitation && makeInvitation(visit.invitation) === makeInvitation(invitation);
      if (invitation && (!isHere || visit?.client.status === 'closed')) Visit.begin(invitation);
      setLoaded(true);
    });
  }, []);

  if (!isLoaded) return null;
  const visit = currentVisit.value;
  return invitation && visit ? <RoomScreen visit={visit} /> : <Entrance opening={setup} />;
}

function RoomScreen({ visit }: { visit: Visit }): JSX.Element {
  const { client, dismissedRound } = useLive(visit);
  const { status, refusal, round, lobby, setup } = client;
  useWakeLock();
  // The lobby and the round each say when someone is there.
  useLayoutEffect(() => () => visit.reportPresence(false), [visit]);

  if (refusal) return <RefusedScreen visit={visit} refusal={refusal} />;
  if (status === 'connecting' || !lobby || !setup) {
    return (
      <p class="empty" role="status">
        Joining the room…
      </p>
    );
  }
  if (round && round.start.id !== dismissedRound)
    return <RoundScreen visit={visit} round={round} lobby={lobby} />;
  return <LobbyScreen visit={visit} lobby={lobby} setup={setup} />;
}
