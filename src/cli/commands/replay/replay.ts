import { InputError } from '../../../base/errors.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { Match } from '../../../play/match/match.ts';
import { describeLatencies, fateOf } from '../../../play/review/words.ts';
import { originOf, SEAT_NAMES, summary } from '../../../play/words.ts';
import { print, printJson, table, warn } from '../../output.ts';
import type { Question } from './question.ts';
import { readReplay } from './read.ts';

interface ReplayFlags extends Question {
  readonly gif?: string;
}

export async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const { json, gif, step, depth } = flags;
  const game = await readReplay(file);
  if (step !== undefined && step > game.result.steps)
    throw new InputError(`--step must be from 0 to ${game.result.steps}, where this game ends, not ${step}`);
  if (flags.request !== undefined || flags.escape !== undefined)
    return (await import('./question.ts')).answer(game, flags);

  if (gif !== undefined) {
    await writeGif(game, gif);
  } else if (!json && process.stdin.isTTY && process.stdout.isTTY) {
    const { watch } = await import('../../terminal/game/watch.ts');
    await watch(game, { step, depth });
    return print(summary(game), ...seatLines(game));
  }
  const shown = step === undefined ? game : cutAt(game, step);
  if (json) printJson(shown.result);
  else if (step === undefined) print(summary(game), ...seatLines(game));
  else print(`${game.ruleset}, ${originOf(game)}: step ${step} of ${game.result.steps}`, ...seatLines(shown));
}

/** The game as it stood after a step. */
function cutAt(game: Replay, step: number): Replay {
  const match = Match.ofReplay(game);
  match.seek(step);
  const remarks = game.remarks?.map((own) => own && { ...own, latencies: own.latencies.slice(0, step) });
  return { ...match.round.replay, remarks };
}

/** What became of each snake. A lone one's is in the summary, unless it has more to tell. */
function seatLines(game: Replay): string[] {
  const { result, remarks } = game;
  if (result.snakes.length === 1 && !remarks) return [];
  const rows = result.snakes.map(({ bot, length }, seat) => [
    `${seat + 1}`,
    bot ?? SEAT_NAMES[seat],
    fateOf(result, seat) ?? `${seat === result.winner ? 'won' : 'alive'}, at length ${length}`,
    describeLatencies(game, seat) ?? '',
  ]);
  return table(['Seat', 'Snake', 'Fate', ...(remarks ? ['Latency'] : [])], rows);
}

async function writeGif(game: Replay, path: string): Promise<void> {
  const [{ checkWritable, writeOutput }, { startProgress }, { makeGif }] = await Promise.all([
    import('../../files/write.ts'),
    import('../../progress.ts'),
    import('../../../views/gif.ts'),
  ]);
  checkWritable(path);
  const progress = startProgress('Drawing');
  const bytes = await makeGif(game, progress.report).finally(progress.stop);
  writeOutput(path, bytes);
  warn(`wrote ${path} (${Math.ceil(bytes.length / 1024)} KB)`);
}
