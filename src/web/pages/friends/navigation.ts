import { createRoom } from '../../../online/connection.ts';
import { type Invitation, makeInvitation, ROOM_PAGE } from '../../../online/invitation.ts';
import type { Setup } from '../../../play/setup.ts';
import { goTo } from '../../services/router.ts';
import { ownAddress } from './preferences.ts';
import { Visit } from './visit.ts';

export function goToRoom(invitation: Invitation): void {
  location.hash = new URL(makeInvitation(invitation, ownAddress())).hash;
}

/** Throws a `RefusalError`. */
export async function openRoom(server: string, setup?: Setup): Promise<void> {
  const invitation = { server, code: await createRoom(server) };
  Visit.begin(invitation, setup);
  goToRoom(invitation);
}

export function leaveRoom(visit: Visit): void {
  visit.leave();
  goTo(ROOM_PAGE);
}
