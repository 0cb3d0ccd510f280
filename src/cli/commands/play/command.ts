import type { Command } from 'commander';
import { InputError } from '../../../base/errors.ts';
import { RULESETS, type RulesetName } from '../../../engine/rules/rulesets.ts';
import { ROUNDS_FIELD } from '../../../play/input/lineup.ts';
import { addGameFlags, fieldFlag } from '../../flags.ts';
import type { PlayFlags } from './flags.ts';

export function playCommand(program: Command): void {
  const command = program.command('play').description('play, or watch bots, in the terminal');
  addGameFlags(command, 'play the same game every time (default: a new one)');
  command
    .option('--record <FILE>', 'write a replay; further games go to FILE-2, FILE-3 and so on')
    .addOption(fieldFlag('--rounds <N>', 'rounds to win a battle match (default: 3)', ROUNDS_FIELD))
    .action(async (ruleset: RulesetName, flags: PlayFlags) => {
      const isSolo = RULESETS[ruleset].mode === 'solo';
      if (isSolo && flags.rounds !== undefined) throw new InputError('--rounds applies only to battle');
      if (isSolo) await (await import('./solo.ts')).playSolo(ruleset, flags);
      else await (await import('./battle.ts')).playBattle(flags);
    });
}
