import type { Command } from 'commander';
import { wholeField } from '../../../base/field.ts';
import { addBotFlags, addListenFlags, botsFlag, fieldFlag, timeoutFlag } from '../../flags/flags.ts';
import type { WebFlags } from './flags.ts';
import { DEFAULT_PORT } from './port.ts';

const COUNT = wholeField(1, 1_000_000);

export function webCommand(program: Command): void {
  const command = program.command('web').description('serve the web app and its rooms, and open it');
  addListenFlags(command, DEFAULT_PORT);
  command
    .option('--no-open', 'do not open a browser')
    .optionsGroup('Rooms:')
    .option('--no-rooms', 'serve only the app')
    .addOption(botsFlag('more bots that a room can seat'));
  addBotFlags(command);
  command
    .addOption(timeoutFlag())
    .optionsGroup('Hosting:')
    .option(
      '--trust-proxy',
      "requests come through one proxy, which gives the client's address in X-Forwarded-For",
    )
    .option(
      '--allow-origin <URL>',
      'let a copy of the app at this address use the rooms, or * for any',
      (text, earlier: string[] = []) => [...earlier, ...text.split(',')],
    )
    .addOption(fieldFlag('--max-rooms <N>', 'rooms in all', COUNT).default(500))
    .addOption(fieldFlag('--rooms-per-address <N>', 'rooms that one address may open', COUNT).default(10))
    .option('--redis <URL>', 'share rooms with other processes through this Redis server')
    .option('--public-address <HOST:PORT>', 'with --redis, where clients reach this very process')
    .action(async (flags: WebFlags) =>
      (await import('./web.ts')).web(flags, command.getOptionValueSource('host') === 'default'),
    );
}
