import type { JSX } from 'preact';
import { DROP_SHIELD, type Move } from '../../../../engine/core/player.ts';
import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import { PrizePad, SnakePad } from '../../../ui/game/touch/pad.tsx';

export function OwnPad({
  round,
  onMove,
}: {
  round: PredictedRound;
  onMove: (move: Move) => void;
}): JSX.Element {
  const { rules } = round.position;
  if (round.ownSeats[0] < rules.players) return <SnakePad rules={rules} onSteer={onMove} />;
  return <PrizePad onSteer={onMove} onShield={() => onMove(DROP_SHIELD)} />;
}
