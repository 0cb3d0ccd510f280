import type { Command } from 'commander';
import type { Replay } from '../../../engine/replay/replay.ts';
import { summary } from '../../../play/words.ts';
import { print, printJson, warn } from '../../output.ts';

interface ReplayFlags {
  readonly json?: true;
  readonly gif?: string;
}

export function replayCommand(program: Command): void {
  program
    .command('replay')
    .description('watch a recorded game, print its result, or make a GIF of it')
    .argument('<file>', 'a replay from "play --record", "run --record" or the web app')
    .option('--json', "print the game's result as JSON")
    .option('--gif <OUT>', 'write the game as an animated GIF')
    .action(replay);
}

async function replay(file: string, { json, gif }: ReplayFlags): Promise<void> {
  const game = await (await import('./read.ts')).readReplay(file);
  if (gif !== undefined) {
    await writeGif(game, gif);
  } else if (!json && process.stdin.isTTY && process.stdout.isTTY) {
    const { watch } = await import('./scene.ts');
    await watch(game);
  }
  if (json) printJson(game.result);
  else print(summary(game));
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
