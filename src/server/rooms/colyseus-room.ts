import { type Client, ClientState, getMessageBytes, Protocol, Room } from '@colyseus/core';
import type { WebSocket } from 'ws';
import { LIMITS } from '../../online/limits.ts';
import { MESSAGE_TYPE } from '../../online/messages.ts';
import { REFUSED } from '../../online/refusals.ts';
import type { Connection } from './game/member.ts';
import { RoomSession, type SessionServices } from './game/session.ts';

/** For taking up a reservation, and then for saying hello. */
const GREETING_SECONDS = 10;

/** What may wait for a client that is not reading. The longest replay fits. */
const MAX_UNSENT = { bytes: 2 ** 22, ms: 12_000 };

export interface RoomOptions {
  readonly code: string;
  readonly services: SessionServices;
}

/**
 * Carries a session's messages. The session keeps seats itself, by each member's secret: Colyseus's own reconnection
 * works only once the server has noticed that the old connection is dead, and a phone is often back before that.
 */
export class ColyseusRoom extends Room<object, unknown, Connection> {
  /** Reservations count, so this is more than the members and all that one address can ask for before they lapse. */
  override maxClients = 8 * LIMITS.members;
  override autoDispose = false;
  override patchRate = 0;
  session!: RoomSession;
  #lastFrame = { text: '', bytes: Buffer.alloc(0) as Buffer };

  override onCreate({ code, services }: RoomOptions): void {
    this.roomId = code;
    this.setSeatReservationTime(GREETING_SECONDS);
    const closed = (): void => {
      services.closed();
      void this.disconnect();
    };
    this.session = new RoomSession({ ...services, closed });
    this.onMessage(MESSAGE_TYPE, (client, bytes: Buffer) => {
      // Colyseus would hold back every answer to one that has skipped its handshake.
      if (client.state !== ClientState.JOINED) client.leave(REFUSED, 'malformed');
      else this.session.receive(client.userData as Connection, bytes.toString());
    });
  }

  override onJoin(client: Client<Connection>): void {
    const socket = client.ref as WebSocket;
    let emptyAt = performance.now();
    const connection: Connection = {
      send: (text) => {
        if (socket.bufferedAmount === 0) emptyAt = performance.now();
        if (socket.bufferedAmount > MAX_UNSENT.bytes || performance.now() - emptyAt > MAX_UNSENT.ms)
          socket.terminate();
        else client.enqueueRaw(this.#frameOf(text));
      },
      close: (refusal) => (refusal ? client.leave(REFUSED, refusal) : client.leave()),
    };
    client.userData = connection;
    const timer = setTimeout(
      () => this.session.hasMemberOn(connection) || socket.terminate(),
      1000 * GREETING_SECONDS,
    );
    socket.once('close', () => clearTimeout(timer));
  }

  /** Most messages go to every member, and are encoded only once. */
  #frameOf(text: string): Buffer {
    if (text !== this.#lastFrame.text)
      this.#lastFrame = {
        text,
        bytes: getMessageBytes.raw(Protocol.ROOM_DATA_BYTES, MESSAGE_TYPE, undefined, Buffer.from(text)),
      };
    return this.#lastFrame.bytes;
  }

  override onLeave({ userData }: Client<Connection>): void {
    if (userData) this.session.refuse(userData);
  }
}
