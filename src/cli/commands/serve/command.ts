import type { Command } from 'commander';
import { wholeField } from '../../../base/field.ts';
import { BOT_NAMES } from '../../../play/bots.ts';
import { addBotFlags, addListenFlags, fieldFlag } from '../../flags/flags.ts';
import type { ServeFlags } from './serve.ts';

/** Where Battlesnake's starter projects listen. */
const DEFAULT_PORT = 8000;

export function serveCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('serve a bot as a Battlesnake server')
    .argument('<bot>', `${BOT_NAMES.join(', ')}, a model file, or your own .js file`);
  addListenFlags(command, DEFAULT_PORT);
  addBotFlags(command);
  command
    .addOption(
      fieldFlag(
        '--margin <MS>',
        "of each request's timeout, what to leave for the network (default: 150, or half if that is less)",
        wholeField(0, 86_400_000),
      ),
    )
    .action(async (bot: string, flags: ServeFlags) =>
      (await import('./serve.ts')).serve(bot, flags, DEFAULT_PORT),
    );
}
