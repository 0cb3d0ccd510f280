import { InputError } from '../base/errors.ts';
import { LIMITS } from './limits.ts';

/** Why someone is not in a room, with what to do about it. */
export const REFUSALS = {
  unknown: 'There is no room with this code. It may have closed: check the code, or open a new room',
  full: `This room is full, with ${LIMITS.members} devices. Try again when someone has left, or open a new room`,
  locked: 'The host has locked this room. Ask them to unlock it, then try again',
  removed: 'The host has removed you from this room. You can open one of your own',
  replaced: 'Your seat is now in another tab or window',
  idle: `The room closed after ${LIMITS.idleMs / 60_000} minutes with nothing done. Open a new one`,
  stopping: 'The server is shutting down. Open a new room in a moment',
  failed: 'The room has closed because of a fault in the server. Open a new one',
  gone: 'The server does not answer. Check the connection and that the server is running, then try again',
  unavailable: 'The server cannot look up rooms just now. Try again in a moment',
  noRooms: 'Rooms need a Serpentry server, and there is none at this address. "serpentry web" starts one',
  origin:
    'The server does not let this page use it. Its owner can allow that with --allow-origin, or behind a proxy with --trust-proxy',
  serverFull: 'The server has as many rooms as it takes. Try again later',
  tooManyRooms: 'Your address has as many rooms as it may. Leave one, then try again',
  tooFast: 'There have been too many tries from your address. Wait a minute, then try again',
  flooding: 'The server closed the connection, as this device sent too much. Try again',
  malformed: 'The connection was closed over a message that could not be read. Try again',
  olderClient: 'The server has a newer Serpentry than this one. Update, then try again',
  olderServer:
    "The server has an older Serpentry than this one. Open the server's own page, or ask its owner to update",
} as const;

export type Refusal = keyof typeof REFUSALS;

/** The WebSocket close code whose reason is a `Refusal`. */
export const REFUSED = 4100;

export function isRefusal(text: unknown): text is Refusal {
  return typeof text === 'string' && Object.hasOwn(REFUSALS, text);
}

export class RefusalError extends InputError {
  readonly refusal: Refusal;

  constructor(refusal: Refusal) {
    super(REFUSALS[refusal]);
    this.refusal = refusal;
  }
}
