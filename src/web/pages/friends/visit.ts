import { signal } from '@preact/signals';
import type { Replay } from '../../../engine/replay/replay.ts';
import { dialRoom } from '../../../online/connection.ts';
import { type Invitation, makeInvitation } from '../../../online/invitation.ts';
import { RoomClient } from '../../../online/room-client.ts';
import type { Setup } from '../../../play/setup.ts';
import { markChanged } from '../../services/live.ts';
import { playStep } from '../../services/sound.ts';
import { gameHistory } from '../../services/stored/history.ts';
import { warn, warnOf } from '../../services/toasts.ts';
import { forgetIdentity, identityFor, saveIdentity } from './identity.ts';
import { preferences } from './preferences.ts';

/** The room that this tab is in. It stays so on other pages, such as while a replay is watched. */
export const currentVisit = signal<Visit | undefined>(undefined);

/** A tab's time in one room. It is marked as changed whenever its client is. */
export class Visit {
  readonly invitation: Invitation;
  readonly client: RoomClient;
  /** The last round's name in the history, once it is there. */
  replayName: string | undefined;
  /** The round whose result has been left for the lobby. */
  dismissedRound: number | undefined;
  /** In party mode, whether this phone shows the board all the same. */
  wantsBoard = false;
  #isOnPage = true;
  #savedSeen: number | undefined;
  #firstSetup: Setup | undefined;

  /** Leaves any other room. `setup` is for one that has just been opened. */
  static begin(invitation: Invitation, setup?: Setup): Visit {
    if (currentVisit.peek()?.client.status !== 'closed') currentVisit.peek()?.leave();
    currentVisit.value = new Visit(invitation, setup);
    return currentVisit.value;
  }

  private constructor(invitation: Invitation, setup: Setup | undefined) {
    const link = makeInvitation(invitation);
    this.invitation = invitation;
    this.#firstSetup = setup;
    this.client = new RoomClient(dialRoom(invitation), identityFor(link, preferences.value.name), {
      changed: () => this.#changed(),
      stepped: (position) => this.client.isController || playStep(position),
      ended: (replay) => void this.#keep(replay),
      notice: warn,
    });
    saveIdentity(link, this.client.identity, false);
  }

  /** A bot steers while the page is not being looked at. */
  reportPresence(isOnPage = this.#isOnPage): void {
    this.#isOnPage = isOnPage;
    this.client.send({ type: 'hidden', isHidden: document.hidden || !isOnPage });
  }

  choose(setup: Setup): void {
    try {
      this.client.choose(setup);
    } catch (error) {
      warnOf(error);
    }
  }

  change(fields: Partial<Pick<Visit, 'dismissedRound' | 'wantsBoard'>>): void {
    Object.assign(this, fields);
    markChanged(this);
  }

  leave(): void {
    this.client.leave();
    forgetIdentity();
    currentVisit.value = undefined;
  }

  #changed(): void {
    const { isHost, setup, identity, status } = this.client;
    const first = this.#firstSetup;
    if (first && isHost && setup) {
      this.#firstSetup = undefined;
      this.choose(first);
    }
    if (status === 'joined' && identity.seen !== this.#savedSeen) {
      this.#savedSeen = identity.seen;
      saveIdentity(makeInvitation(this.invitation), identity, true);
    }
    markChanged(this);
  }

  async #keep(replay: Replay): Promise<void> {
    this.replayName = undefined;
    this.replayName = await gameHistory.addOnce(replay, Date.now());
    markChanged(this);
  }
}

addEventListener('visibilitychange', () => currentVisit.peek()?.reportPresence());
