import type { Command } from 'commander';

export function handheldCommand(program: Command): void {
  program
    .command('handheld')
    .description('play the pocket console and its seven games in the terminal')
    .option('--screenshots <DIR>', "instead, write each game's title, play and result screens as PNG files")
    .action(async ({ screenshots }: { screenshots?: string }) => {
      if (screenshots === undefined) await (await import('./scene.ts')).playHandheld();
      else (await import('./screenshots.ts')).writeScreenshots(screenshots);
    });
}
