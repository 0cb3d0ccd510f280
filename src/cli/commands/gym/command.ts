import type { Command } from 'commander';

export function gymCommand(program: Command): void {
  program
    .command('gym')
    .description("play games for Python's serpentry_gym, which starts this by itself")
    .action(async () => (await import('./gym.ts')).gym());
}
