import { DROP_SHIELD, type Move } from '../../../../engine/core/player.ts';
import { OWN_SLOT } from '../../../../online/messages.ts';
import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import { SHIELD_KEY } from '../../../../play/input/battle-keys.ts';
import { CONFIRM_KEYS } from '../../../../play/input/keys.ts';
import { useFrames } from '../../../services/hooks.ts';
import { pollPads } from '../../../services/input/gamepads.ts';
import { isDialogOpen, usePageKeys } from '../../../services/input/keys.ts';
import { turnedMove } from '../../../ui/game/touch/upright.ts';
import { keymapOf, slotOfPad, takeSeat } from '../controls.ts';
import { startOrReady } from '../start-button.tsx';
import type { Visit } from '../visit.ts';

interface SteeringOptions {
  readonly isTurned: boolean;
  /** Whether a result has been up for long enough that a key is meant for it. */
  readonly canDismiss: boolean;
}

/** Listens to keys and gamepads, and answers with what touch should call. */
export function useSteering(
  visit: Visit,
  round: PredictedRound,
  { isTurned, canDismiss }: SteeringOptions,
): (move: Move) => void {
  const { client } = visit;
  const { rules } = round.position;

  function steer(slot: number, move: Move): void {
    const seat = round.ownSeats.find((own) => round.start.seats[own].slot === slot);
    if (seat === undefined) takeSeat(client, slot);
    else client.press(seat, isTurned ? turnedMove(rules, seat, move) : move);
  }

  usePageKeys(({ code, repeat }) => {
    const key = keymapOf(client).get(code);
    const isConfirm = CONFIRM_KEYS.includes(code);
    if (repeat) return key !== undefined || isConfirm;
    if (key) steer(key.seat, key.move);
    else if (code === SHIELD_KEY) client.press(rules.players, DROP_SHIELD);
    else if (code === 'Escape') visit.change({ dismissedRound: round.start.id });
    else if (isConfirm && canDismiss) startOrReady(visit);
    return key !== undefined || isConfirm || code === SHIELD_KEY;
  });
  useFrames(() => {
    for (const { pad, button } of isDialogOpen() ? [] : pollPads()) {
      const slot = slotOfPad(client, pad);
      if (typeof button === 'number') steer(slot, button);
      else if (canDismiss && button !== 'back' && !takeSeat(client, slot)) startOrReady(visit);
      else if (button === 'confirm') steer(slot, DROP_SHIELD);
    }
  });
  return (move) => steer(OWN_SLOT, move);
}
