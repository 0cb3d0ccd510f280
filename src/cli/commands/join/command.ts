import type { Command } from 'commander';
import { addBotFlags, botsFlag, timeoutFlag } from '../../flags/flags.ts';
import type { JoinFlags } from './join.ts';

export function joinCommand(program: Command): void {
  const command = program
    .command('join')
    .description('play in a room, or have a bot play there')
    .argument('<link>', "the room's link, in quotes")
    .option('--name <NAME>', 'what the others see')
    .addOption(botsFlag('a bot to play the seat'))
    .option('--json', 'no screen: a line of JSON for each round')
    .option('--record <FILE>', 'write each round as a replay');
  addBotFlags(command);
  command
    .addOption(timeoutFlag())
    .action(async (link: string, flags: JoinFlags) => (await import('./join.ts')).join(link, flags));
}
