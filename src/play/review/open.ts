import { isLog } from '../../arena/log/lines.ts';
import { parseLog } from '../../arena/log/log.ts';
import { ReplayCheck } from '../../engine/replay/check.ts';
import { makeReplay } from '../../engine/replay/file.ts';

/** Begins to check a replay's file, or a log as the replay that it becomes. */
export function checkGameFile(text: string): ReplayCheck {
  return new ReplayCheck(isLog(text) ? makeReplay(parseLog(text)) : text);
}
