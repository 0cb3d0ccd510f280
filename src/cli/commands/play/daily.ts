import type { Replay } from '../../../engine/replay/replay.ts';
import { dailyGame } from '../../../play/daily/daily-game.ts';
import { type Day, momentNow } from '../../../play/daily/day.ts';
import { bestOn, type Progress, withScore, withStart } from '../../../play/daily/progress.ts';
import { describeStreak, resultLines } from '../../../play/daily/result.ts';
import { DAILY } from '../../../play/storage/documents/daily.ts';
import { openStorage } from '../../files/storage.ts';
import { checkAddresses } from '../../flags/setup.ts';
import { print, warn } from '../../output.ts';
import type { PlayFlags } from './flags.ts';
import { playSolo } from './solo.ts';

/** `serpentry play --daily`. A bot's game counts for nothing. */
export async function playDaily(day: Day, flags: PlayFlags): Promise<void> {
  const game = dailyGame(day);
  const { setup, seed } = game;
  await checkAddresses(setup.rules, flags);
  const isPerson = !flags.bots?.length;
  const opened = momentNow();
  // They wait for the normal screen, where they can be read.
  const warnings: string[] = [];
  const storage = openStorage((warning) => warnings.push(warning));
  let progress = await storage.load(DAILY);

  function change(edit: (old: Progress) => Progress): void {
    if (!isPerson) return;
    progress = edit(progress);
    void storage.update(DAILY, edit);
  }

  function began(): void {
    const now = momentNow();
    // Nothing here turns the day, so a game that midnight found waiting still counts for its own.
    change((old) => withStart(withStart(old, day, now), day, opened));
  }

  function ended(replay: Replay): string[] {
    const [{ score }] = replay.result.snakes;
    const isNewBest = isPerson && score > (bestOn(progress, day) ?? Infinity);
    change((old) => withScore(old, day, score));
    const lines = [`Score ${score}`, isNewBest && 'New best!', isPerson && 'Quit for a result to paste'];
    return lines.filter((line) => line !== false);
  }

  await playSolo(setup.ruleset, flags, {
    setup,
    seed,
    title: `Daily ${day} · ${game.title}`,
    standing: () =>
      isPerson ? `Best ${bestOn(progress, day) ?? 0} · ${describeStreak(progress, day, momentNow())}` : '',
    began,
    ended,
  });
  progress = await storage.load(DAILY);
  for (const warning of warnings) warn(warning);
  if (isPerson && bestOn(progress, day) !== null) print('', ...resultLines(game, progress, momentNow()));
}
