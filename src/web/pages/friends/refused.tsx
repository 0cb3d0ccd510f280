import type { JSX } from 'preact';
import { makeInvitation, ROOM_PAGE, spokenCode } from '../../../online/invitation.ts';
import { REFUSALS, type Refusal } from '../../../online/refusals.ts';
import { freshSecret } from '../../../online/room-client.ts';
import { goTo } from '../../services/router.ts';
import { warnOf } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';
import { saveIdentity } from './identity.ts';
import { openRoom } from './navigation.ts';
import { ownAddress } from './preferences.ts';
import { Visit } from './visit.ts';

/** After these the room is no more, or not for this person. */
const FINAL: readonly Refusal[] = ['unknown', 'removed', 'idle', 'stopping', 'failed'];

/** Why someone is not in a room, and their ways on. */
export function RefusedScreen({
  visit: { invitation },
  refusal,
}: {
  visit: Visit;
  refusal: Refusal;
}): JSX.Element {
  const retry = (): void => void Visit.begin(invitation);
  const isElsewhere = invitation.server !== ownAddress();

  function joinAsAnother(): void {
    saveIdentity(makeInvitation(invitation), { name: '', secret: freshSecret() }, false);
    retry();
  }

  function firstWay(): JSX.Element {
    if (FINAL.includes(refusal))
      return (
        <Button primary onClick={() => openRoom(invitation.server).catch(warnOf)}>
          Open a new room
        </Button>
      );
    if (isElsewhere && ['origin', 'olderClient', 'olderServer'].includes(refusal)) {
      return (
        <a class="button primary" href={makeInvitation(invitation)}>
          Open the server's page
        </a>
      );
    }
    if (refusal === 'olderClient' || refusal === 'olderServer')
      return (
        <Button primary onClick={takeServersVersion}>
          Update
        </Button>
      );
    return (
      <Button primary onClick={retry}>
        {refusal === 'replaced' ? 'Play here' : 'Try again'}
      </Button>
    );
  }

  return (
    <div class="sheet entrance">
      <section class="panel" role="alert">
        <h2>Room {spokenCode(invitation.code)}</h2>
        <p>{REFUSALS[refusal]}.</p>
        {firstWay()}
        {refusal === 'replaced' && <Button onClick={joinAsAnother}>Join as another player</Button>}
        <Button onClick={() => goTo(ROOM_PAGE)}>Enter another code</Button>
      </section>
    </div>
  );
}

/** The offline copy would only come back on a reload. It is made again from the server's, and stored data stays. */
async function takeServersVersion(): Promise<void> {
  await (await navigator.serviceWorker?.getRegistration())?.unregister();
  location.reload();
}
