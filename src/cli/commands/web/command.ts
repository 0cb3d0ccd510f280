import type { Command } from 'commander';
import { wholeField } from '../../../base/field.ts';
import { fieldFlag } from '../../flags.ts';
import { DEFAULT_PORT } from './port.ts';
import type { WebFlags } from './web.ts';

export function webCommand(program: Command): void {
  program
    .command('web')
    .description('serve the web app and open it')
    .addOption(
      fieldFlag(
        '--port <N>',
        `${DEFAULT_PORT} or the next free one unless given; 0 for any`,
        wholeField(0, 65_535),
      ),
    )
    .option('--host <H>', 'the address to listen on; 0.0.0.0 lets other devices in', '127.0.0.1')
    .option('--no-open', 'do not open a browser')
    .action(async (flags: WebFlags) => (await import('./web.ts')).web(flags));
}
