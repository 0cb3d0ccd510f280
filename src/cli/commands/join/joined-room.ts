import { dialRoom } from '../../../online/connection.ts';
import type { Invitation } from '../../../online/invitation.ts';
import { cleanName } from '../../../online/limits.ts';
import { RefusalError } from '../../../online/refusals.ts';
import { freshSecret, type Identity, RoomClient, type RoomListener } from '../../../online/room-client.ts';

const NOTICE_MS = 6000;

/** A command's place in a room. */
export class JoinedRoom {
  readonly client: RoomClient;
  readonly code: string;
  /** It fails with a `RefusalError`. */
  readonly entered: Promise<void>;
  onEnded: RoomListener['ended'];
  onNotice: RoomListener['notice'];
  /** Counts all that has happened besides steps. */
  changes = 0;
  #notice = { text: '', until: 0 };

  constructor(invitation: Invitation, identity: Omit<Identity, 'secret'>) {
    let changed = (): void => {};
    this.code = invitation.code;
    this.client = new RoomClient(
      dialRoom(invitation),
      { ...identity, name: cleanName(identity.name), secret: freshSecret() },
      {
        changed: () => {
          this.changes++;
          changed();
        },
        ended: (replay, result) => this.onEnded?.(replay, result),
        notice: (text) => this.tell(text),
      },
    );
    this.entered = new Promise((resolve, reject) => {
      changed = () => {
        if (this.client.refusal) reject(new RefusalError(this.client.refusal));
        else if (this.client.lobby) resolve();
      };
    });
  }

  tell(text: string): void {
    this.#notice = { text, until: performance.now() + NOTICE_MS };
    this.onNotice?.(text);
  }

  /** The last notice, while it is fresh. */
  get notice(): string {
    return performance.now() < this.#notice.until ? this.#notice.text : '';
  }
}
