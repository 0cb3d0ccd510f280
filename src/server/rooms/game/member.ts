import type { Update } from '../../../online/messages.ts';
import type { Refusal } from '../../../online/refusals.ts';
import { realClock } from '../../../play/match/clock.ts';

/** Clients ping twice a second. A dead connection can look open for much longer than a snake survives. */
const SILENCE_MS = 1500;

/** The server's end of a connection to a client. */
export interface Connection {
  send(text: string): void;
  close(refusal?: Refusal): void;
}

/** One device in a room. It outlasts its connections. */
export class Member {
  readonly id: number;
  readonly isBot: boolean;
  name: string;
  secret: string;
  connection: Connection | undefined;
  isReady = false;
  isHidden = false;
  roundTrip = 0;
  heardAt = realClock();
  /** When it was last there to steer. */
  presentAt = realClock();
  droppedAt = 0;

  constructor(id: number, name: string, secret: string, isBot: boolean) {
    this.id = id;
    this.name = name;
    this.secret = secret;
    this.isBot = isBot;
  }

  get isAway(): boolean {
    return !this.connection || this.isHidden || realClock() - this.heardAt > SILENCE_MS;
  }

  send(update: Update): void {
    this.connection?.send(JSON.stringify(update));
  }

  /** Closes its connection, if it has one. */
  disconnect(refusal?: Refusal): void {
    const { connection } = this;
    this.connection = undefined;
    this.droppedAt = realClock();
    connection?.close(refusal);
  }
}
