import { LIMITS } from './limits.ts';
import { type Refusal, RefusalError } from './refusals.ts';

/** A client's end of a connection to a room. */
export interface Socket {
  send(text: string): void;
  close(): void;
}

/** Opens one, or throws a `RefusalError`. `closed` has no refusal if the connection was only lost. */
export type Dial = (receive: (text: string) => void, closed: (refusal?: Refusal) => void) => Promise<Socket>;

export interface SocketListener {
  /** A connection is open, for the first time or again. */
  opened(): void;
  received(text: string): void;
  /** It is lost, and will be tried again. */
  lost(): void;
  refused(refusal: Refusal): void;
}

/** What may well pass if the client tries again. */
const TRANSIENT: readonly Refusal[] = ['gone', 'unavailable', 'tooFast'];

const RETRY_MS = { first: 100, most: 2000 };

/** Longer than this, an attempt has hung. */
const ATTEMPT_MS = 10_000;

/** A socket that opens again when it is lost, for as long as a room keeps a seat. */
export class ReconnectingSocket implements Socket {
  readonly #dial: Dial;
  readonly #listener: SocketListener;
  #socket: Socket | undefined;
  /** Counts attempts, so that what an abandoned one still says is ignored. */
  #attempt = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;
  /** For how much longer to try. Time asleep does not count. A first connection is tried only once. */
  #retryBudgetMs = 0;
  #retryMs = RETRY_MS.first;

  constructor(dial: Dial, listener: SocketListener) {
    this.#dial = dial;
    this.#listener = listener;
    void this.#open();
  }

  send(text: string): void {
    this.#socket?.send(text);
  }

  close(): void {
    clearTimeout(this.#timer);
    this.#attempt++;
    this.#socket?.close();
    this.#socket = undefined;
  }

  /** Gives up the present connection. Without a refusal, another is tried. */
  drop(refusal: Refusal = 'gone'): void {
    this.close();
    if (!TRANSIENT.includes(refusal) || this.#retryBudgetMs <= 0) {
      this.#listener.refused(refusal);
      return;
    }
    // At random within a range, so that a server's clients do not all come back in one moment.
    this.#timer = setTimeout(() => this.#open(), this.#retryMs * (0.75 + Math.random() / 2));
    this.#retryBudgetMs -= this.#retryMs;
    this.#retryMs = Math.min(2 * this.#retryMs, RETRY_MS.most);
    this.#listener.lost();
  }

  async #open(): Promise<void> {
    const attempt = ++this.#attempt;
    const isCurrent = (): boolean => attempt === this.#attempt;
    this.#timer = setTimeout(() => {
      this.#retryBudgetMs -= ATTEMPT_MS;
      this.drop();
    }, ATTEMPT_MS);
    try {
      const socket = await this.#dial(
        (text) => isCurrent() && this.#listener.received(text),
        (refusal) => isCurrent() && this.drop(refusal),
      );
      if (!isCurrent()) return socket.close();
      clearTimeout(this.#timer);
      this.#socket = socket;
      this.#retryBudgetMs = LIMITS.awayMs;
      this.#retryMs = RETRY_MS.first;
      this.#listener.opened();
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      if (isCurrent()) this.drop(error.refusal);
    }
  }
}
