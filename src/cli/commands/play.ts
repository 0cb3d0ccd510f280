import type { Command } from 'commander';
import type { RulesetName } from '../../engine/rulesets.ts';
import { addGameFlags, type GameFlags } from '../flags.ts';

export interface PlayFlags extends GameFlags {
  readonly record?: string;
}

export function playCommand(program: Command): void {
  const command = program.command('play').description('play, or watch bots, in the terminal');
  addGameFlags(command, 'play the same game every time (default: a new one)');
  command
    .option('--record <FILE>', 'write a replay; further games go to FILE-2, FILE-3 and so on')
    .action(async (ruleset: RulesetName, flags: PlayFlags) => {
      const { playSolo } = await import('../terminal/solo.ts');
      await playSolo(ruleset, flags);
    });
}
