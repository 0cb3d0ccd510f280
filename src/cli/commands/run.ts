import type { Command } from 'commander';
import { InputError } from '../../engine/errors.ts';
import { wholeField } from '../../engine/field.ts';
import { RULESETS, type RulesetName } from '../../engine/rulesets.ts';
import { BOT_NAMES } from '../../play/bots.ts';
import { loadBots } from '../bots.ts';
import { addGameFlags, fieldFlag, type GameFlags } from '../flags.ts';
import { print, printJson } from '../output.ts';
import { report, summarise } from '../report.ts';

interface RunFlags extends GameFlags {
  readonly games: number;
  readonly record?: string;
  readonly json?: true;
}

export function runCommand(program: Command): void {
  const command = program
    .command('run')
    .description('let bots play without a screen, and report how they did');
  addGameFlags(command, "the first game's seed; each later game takes the next (default: 1)");
  command
    .addOption(fieldFlag('--games <N>', 'how many games', wholeField(1, 1_000_000)).default(1))
    .option('--record <DIR>', 'write a replay of each game into this folder')
    .option('--json', 'print one JSON object in place of the table')
    .action(run);
}

async function run(ruleset: RulesetName, flags: RunFlags): Promise<void> {
  const [{ setupFrom }, { playBatch }] = await Promise.all([import('../setup.ts'), import('../batch.ts')]);
  const { bots = [], seed = 1, games, record, json } = flags;
  if (bots.length === 0) throw new InputError(`run needs --bots, such as --bots ${BOT_NAMES[0]}`);
  const isBattle = RULESETS[ruleset].mode === 'battle';
  const setup = await setupFrom(ruleset, flags, isBattle ? { players: String(bots.length) } : {});
  if (setup.rules.players !== bots.length) {
    throw new InputError(
      `--players is ${setup.rules.players}, but run has a snake for each of --bots: ${bots.length}`,
    );
  }

  const results = await playBatch({
    setup,
    bots: await loadBots(bots, flags.int8),
    firstSeed: seed,
    games,
    recordTo: record,
  });
  const summary = summarise(results);
  if (json) printJson({ games: results, summary });
  else print(...report(setup, results, summary));
}
