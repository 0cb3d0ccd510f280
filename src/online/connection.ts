// A client's way to a server: two HTTP routes, and then Colyseus's socket.
import { Client, type SeatReservation } from 'colyseus.js';
import * as v from 'valibot';
import type { Invitation } from './invitation.ts';
import { MESSAGE_TYPE, PROTOCOL } from './messages.ts';
import { isRefusal, REFUSED, type Refusal, RefusalError } from './refusals.ts';
import type { Dial } from './socket.ts';

const TIMEOUT_MS = 8000;

/** What a proxy answers when the server behind it is down. */
const GATEWAY_STATUSES = [502, 503, 504];

const MESSAGE_TOO_BIG = 1009;

type Headers = Record<string, string>;

const InfoSchema = v.object({
  /** Where other devices can reach it. It tells only its own computer. */
  addresses: v.array(v.string()),
  /** Whether `letOthersIn` would work. */
  canOpen: v.boolean(),
});

export type ServerInfo = v.InferOutput<typeof InfoSchema>;

const ReservationSchema = v.object({
  sessionId: v.string(),
  room: v.object({
    name: v.string(),
    roomId: v.string(),
    processId: v.string(),
    publicAddress: v.optional(v.string()),
  }),
});

/** These throw a `RefusalError`. */
export function askServer(server: string): Promise<ServerInfo> {
  return request('GET', `${server}rooms`, InfoSchema);
}

export function letOthersIn(server: string): Promise<ServerInfo> {
  return request('POST', `${server}rooms/open`, InfoSchema);
}

/** Answers with the code. Whoever joins first is the host. */
export async function createRoom(server: string, headers?: Headers): Promise<string> {
  return (await request('POST', `${server}rooms`, v.object({ code: v.string() }), headers)).code;
}

export function dialRoom({ server, code }: Invitation, headers?: Headers): Dial {
  return async (receive, closed) => {
    const reservation = await request('POST', `${server}rooms/${code}`, ReservationSchema, headers);
    const room = await new Client(server)
      .consumeSeatReservation(reservation as unknown as SeatReservation)
      .catch(() => {
        throw new RefusalError('gone');
      });
    const [decoder, encoder] = [new TextDecoder(), new TextEncoder()];
    // Its own listener only writes to the console, and a close always follows.
    room.onError.clear();
    room.onMessage(MESSAGE_TYPE, (bytes: Uint8Array) => receive(decoder.decode(bytes)));
    room.onLeave((status, reason) => closed(refusalOf(status, reason)));
    return {
      send: (text) => room.connection.isOpen && room.sendBytes(MESSAGE_TYPE, encoder.encode(text)),
      close: () => room.connection.close(),
    };
  };
}

function refusalOf(status: number, reason: string | undefined): Refusal | undefined {
  if (status === MESSAGE_TOO_BIG) return 'flooding';
  return status === REFUSED && isRefusal(reason) ? reason : undefined;
}

async function request<T>(
  method: string,
  url: string,
  schema: v.GenericSchema<unknown, T>,
  headers?: Headers,
): Promise<T> {
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  const response = await fetch(`${url}?protocol=${PROTOCOL}`, { method, headers, signal }).catch(() => {
    throw new RefusalError('gone');
  });
  const body = (await response.json().catch(() => undefined)) as { refusal?: Refusal } | undefined;
  const { success, output } = v.safeParse(schema, body);
  if (success) return output;
  if (isRefusal(body?.refusal)) throw new RefusalError(body.refusal);
  const isCutShort = response.ok && response.headers.get('content-type')?.includes('json');
  throw new RefusalError(isCutShort || GATEWAY_STATUSES.includes(response.status) ? 'gone' : 'noRooms');
}
