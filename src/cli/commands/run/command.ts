import type { Command } from 'commander';
import { wholeField } from '../../../base/field.ts';
import type { RulesetName } from '../../../engine/rules/rulesets.ts';
import { addDailyFlag } from '../../flags/daily.ts';
import { addGameFlags, fieldFlag, threadsFlag } from '../../flags/flags.ts';
import type { RunFlags } from './run.ts';

export function runCommand(program: Command): void {
  const command = program
    .command('run')
    .description('let bots play without a screen, and report how they did');
  addGameFlags(command, "the first game's seed; each later game takes the next (default: 1)");
  addDailyFlag(command);
  command
    .addOption(fieldFlag('--games <N>', 'how many games', wholeField(1, 1_000_000)).default(1))
    .option('--level <N|FILE>', 'play a level, and tell its stars')
    .option('--rotate', 'move every bot on a seat with each game of a battle')
    .addOption(threadsFlag())
    .option('--record <DIR>', 'write a replay of each game into this folder')
    .option('--json', 'print one JSON object in place of the table')
    .action(async (ruleset: RulesetName, flags: RunFlags) => (await import('./run.ts')).run(ruleset, flags));
}
