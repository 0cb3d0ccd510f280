import type { Command } from 'commander';
import { wholeField } from '../../../base/field.ts';
import type { RulesetName } from '../../../engine/rules/rulesets.ts';
import { addGameFlags, fieldFlag, threadsFlag } from '../../flags/flags.ts';
import type { CompareFlags } from './compare.ts';

export function compareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description('play a new bot against an old one until it is clear which is better');
  addGameFlags(command, "the first pair of games' seed (default: 1)", {
    ruleset: 'arena',
    bots: 'the new bot and the old one',
  });
  command
    .addOption(
      fieldFlag(
        '--elo <N>',
        'the least difference that matters; half of it takes four times the games',
        wholeField(1, 400),
      ).default(50),
    )
    .addOption(threadsFlag())
    .option('--json', 'print one JSON object')
    .action(async (ruleset: RulesetName, flags: CompareFlags) =>
      (await import('./compare.ts')).compare(ruleset, flags),
    );
}
