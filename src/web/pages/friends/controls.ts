import { MAX_SLOT, OWN_SLOT } from '../../../online/messages.ts';
import type { RoomClient } from '../../../online/room-client.ts';
import { describeKeys } from '../../../play/input/battle-keys.ts';
import { type Keymap, keymapFor } from '../../../play/input/keys.ts';
import { MAX_PEOPLE } from '../../../play/input/lineup.ts';
import { settings } from '../../services/storage.ts';

const FIRST_KEYS_SLOT = OWN_SLOT + 1;
const FIRST_PAD_SLOT = FIRST_KEYS_SLOT + MAX_PEOPLE;

export function isBigScreen({ isHost, lobby }: RoomClient): boolean {
  return isHost && lobby?.isParty === true;
}

/** Its seats are slots. The big screen has the battle's four sets of keys, and any other device the solo game's. */
export function keymapOf(client: RoomClient): Keymap {
  const { soloKeys, lineup } = settings.value;
  if (!isBigScreen(client)) return keymapFor(soloKeys, OWN_SLOT);
  return new Map(lineup.keys.flatMap((keys, set) => [...keymapFor(keys, FIRST_KEYS_SLOT + set)]));
}

export function slotOfPad(client: RoomClient, pad: number): number {
  return isBigScreen(client) ? Math.min(MAX_SLOT, FIRST_PAD_SLOT + pad) : OWN_SLOT;
}

function isSeated({ lobby, member }: RoomClient, slot: number): boolean {
  return lobby?.players.some((player) => player.member === member && player.slot === slot) ?? false;
}

/** At the big screen, any press of keys or a gamepad that have no seat takes one. Tells whether it did. */
export function takeSeat(client: RoomClient, slot: number): boolean {
  if (!isBigScreen(client) || isSeated(client, slot)) return false;
  const keys = settings.value.lineup.keys[slot - FIRST_KEYS_SLOT];
  client.send({
    type: 'sit',
    slot,
    name: keys ? describeKeys(keys) : `Gamepad ${slot - FIRST_PAD_SLOT + 1}`,
  });
  return true;
}
