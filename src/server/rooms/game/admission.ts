import { LIMITS } from '../../../online/limits.ts';
import type { Hello } from '../../../online/messages.ts';
import type { Refusal } from '../../../online/refusals.ts';
import { realClock } from '../../../play/match/clock.ts';
import type { Lobby } from './lobby.ts';
import type { Connection, Member } from './member.ts';

/** How many of those that were removed are remembered. */
const KEPT_REMOVALS = 100;

/** Who comes into a room, comes back to it, and goes. */
export class Admission {
  readonly #lobby: Lobby;
  /** Their secrets, so that a reload does not bring them back. */
  readonly #removed: string[] = [];

  constructor(lobby: Lobby) {
    this.#lobby = lobby;
  }

  /** The member that a connection now belongs to. One that is refused is closed. */
  admit(connection: Connection, hello: Hello): Member | undefined {
    const lobby = this.#lobby;
    const known =
      lobby.members.find(({ secret }) => secret === hello.secret) ??
      lobby.members.find((member) => member.secret === hello.earlier && member.isAway);
    const refusal = known ? undefined : this.#refusalOf(hello);
    if (refusal) {
      connection.close(refusal);
      return undefined;
    }
    const member = known ?? lobby.admit(hello);
    member.disconnect('replaced');
    const now = realClock();
    return Object.assign(member, {
      connection,
      secret: hello.secret,
      isHidden: false,
      heardAt: now,
      presentAt: now,
    });
  }

  leave(member: Member, refusal?: Refusal): void {
    this.#lobby.dismiss(member);
    member.disconnect(refusal);
  }

  /** The host's removal of a member, or of a player from their seat. */
  remove(id: number): void {
    const lobby = this.#lobby;
    lobby.unseat(lobby.entrants.find((entrant) => entrant.id === id));
    const member = lobby.members.find((candidate) => candidate.id === id);
    if (!member || member === lobby.host) return;
    if (this.#removed.push(member.secret) > KEPT_REMOVALS) this.#removed.shift();
    this.leave(member, 'removed');
  }

  /** Notes who is there, lets go of those who dropped out too long ago, and replaces a host who has wandered off. */
  expireSeats(): void {
    const now = realClock();
    for (const member of this.#lobby.members) {
      if (!member.isAway) member.presentAt = now;
      else if (!member.connection && now - member.droppedAt > LIMITS.awayMs) this.leave(member);
    }
    const { host, members } = this.#lobby;
    const hasHeir = members.some(({ isAway, isBot }) => !isAway && !isBot);
    if (host && hasHeir && now - host.presentAt > LIMITS.emptyMs) this.#lobby.handOver();
  }

  #refusalOf({ secret, earlier }: Hello): Refusal | undefined {
    if (this.#removed.some((removed) => removed === secret || removed === earlier)) return 'removed';
    if (this.#lobby.isLocked) return 'locked';
    return this.#lobby.members.length >= LIMITS.members ? 'full' : undefined;
  }
}
