import { setImmediate } from 'node:timers/promises';
import { within } from '../../../base/errors.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { checkGameFile } from '../../../play/review/open.ts';
import { readInput } from '../../files/read.ts';
import { startProgress } from '../../progress.ts';

/** Reads a replay or a log and plays it through, showing progress if that takes long. */
export async function readReplay(path: string): Promise<Replay> {
  const check = await readInput(path, checkGameFile);
  const progress = startProgress('Checking');
  try {
    for (;;) {
      const replay = within(path, () => check.playSlice());
      if (replay) return replay;
      progress.report(check.progress);
      await setImmediate();
    }
  } finally {
    progress.stop();
  }
}
