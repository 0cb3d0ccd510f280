import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { RULESETS, type RulesetName } from '../../engine/rulesets.ts';
import { ROUNDS_FIELD } from '../../play/lineup.ts';
import { addGameFlags, fieldFlag, type GameFlags } from '../flags.ts';

export interface PlayFlags extends GameFlags {
  readonly record?: string;
  readonly rounds?: number;
}

export function playCommand(program: Command): void {
  const command = program.command('play').description('play, or watch bots, in the terminal');
  addGameFlags(command, 'play the same game every time (default: a new one)');
  command
    .option('--record <FILE>', 'write a replay; further games go to FILE-2, FILE-3 and so on')
    .addOption(fieldFlag('--rounds <N>', 'rounds to win a battle match (default: 3)', ROUNDS_FIELD))
    .action(async (ruleset: RulesetName, flags: PlayFlags) => {
      const isSolo = RULESETS[ruleset].mode === 'solo';
      if (isSolo && flags.rounds !== undefined) throw new InputError('--rounds applies only to battle');
      if (isSolo) await (await import('../terminal/solo.ts')).playSolo(ruleset, flags);
      else await (await import('../terminal/battle.ts')).playBattle(flags);
    });
}
