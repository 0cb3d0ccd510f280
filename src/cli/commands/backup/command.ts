import type { Command } from 'commander';

export function backupCommands(program: Command): void {
  program
    .command('backup')
    .description("write the terminal's settings and best scores to one file")
    .requiredOption('--out <FILE>', 'the file to write')
    .action(async ({ out }: { out: string }) => (await import('./backup.ts')).writeBackup(out));
  program
    .command('restore')
    .description('take the settings and best scores from a backup')
    .argument('<file>', 'a backup from "serpentry backup" or the web app')
    .action(async (file: string) => (await import('./backup.ts')).restoreBackup(file));
}
