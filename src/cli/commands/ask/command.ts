import type { Command } from 'commander';
import { addBotFlags, BOT_KINDS, timeoutFlag } from '../../flags/flags.ts';
import type { AskFlags } from './ask.ts';

export function askCommand(program: Command): void {
  const command = program
    .command('ask')
    .description("get a bot's move for a Battlesnake request, or test it on a folder of them")
    .argument('<bot>', BOT_KINDS)
    .argument('<request>', 'a .json file, or a folder of such files that each list their "acceptable" moves');
  addBotFlags(command);
  command
    .addOption(timeoutFlag())
    .option('--json', 'print one JSON object')
    .action(async (bot: string, path: string, flags: AskFlags) =>
      (await import('./ask.ts')).ask(bot, path, flags),
    );
}
