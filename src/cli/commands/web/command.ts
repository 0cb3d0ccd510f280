import type { Command } from 'commander';
import { addListenFlags } from '../../flags.ts';
import { DEFAULT_PORT } from './port.ts';
import type { WebFlags } from './web.ts';

export function webCommand(program: Command): void {
  const command = program.command('web').description('serve the web app and open it');
  addListenFlags(command, DEFAULT_PORT);
  command
    .option('--no-open', 'do not open a browser')
    .action(async (flags: WebFlags) => (await import('./web.ts')).web(flags));
}
