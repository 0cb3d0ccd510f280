import type { PredictedRound } from '../../../../online/sync/predicted-round.ts';
import { markChanged } from '../../../services/live.ts';
import { playCount } from '../../../services/sound.ts';
import type { Visit } from '../visit.ts';

let lastCount = 0;

/** Runs a round for one frame. Whatever shows it is drawn again if need be. */
export function tickRound({ client }: Visit, round: PredictedRound, now: number): void {
  client.tick(now);
  const count = round.phase === 'countdown' ? round.count : 0;
  if (count !== lastCount && !client.isController) playCount(count === 0);
  lastCount = count;
  markChanged(round, `${round.phase} ${count} ${round.position.steps} ${round.confirmed.steps}`);
}
