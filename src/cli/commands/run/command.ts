import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { InputError } from '../../../base/errors.ts';
import { wholeField } from '../../../base/field.ts';
import { RULESETS, type RulesetName } from '../../../engine/rules/rulesets.ts';
import { BOT_NAMES } from '../../../play/bots.ts';
import { findBots } from '../../bots/bots.ts';
import { addGameFlags, fieldFlag, type GameFlags } from '../../flags.ts';
import { print, printJson } from '../../output.ts';
import type { Batch } from './games.ts';

interface RunFlags extends GameFlags {
  readonly games: number;
  readonly rotate?: true;
  readonly threads?: number;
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
    .option('--rotate', 'move every bot on a seat with each game of a battle')
    .addOption(fieldFlag('--threads <N>', 'for a long run (default: one a core)', wholeField(1, 256)))
    .option('--record <DIR>', 'write a replay of each game into this folder')
    .option('--json', 'print one JSON object in place of the table')
    .action(run);
}

async function run(ruleset: RulesetName, flags: RunFlags): Promise<void> {
  const [{ setupFrom }, { playBatch }, { summarise }, { report }] = await Promise.all([
    import('../../setup.ts'),
    import('./batch.ts'),
    import('./summary.ts'),
    import('./report.ts'),
  ]);
  const { bots = [], seed = 1, games, record, json } = flags;
  if (bots.length === 0) throw new InputError(`run needs --bots, such as --bots ${BOT_NAMES[0]}`);
  const isBattle = RULESETS[ruleset].mode === 'battle';
  if (flags.rotate && !isBattle) throw new InputError('--rotate applies only to battle');
  const setup = await setupFrom(ruleset, flags, isBattle ? { players: String(bots.length) } : {});
  if (setup.rules.players !== bots.length) {
    throw new InputError(
      `--players is ${setup.rules.players}, but run has a snake for each of --bots: ${bots.length}`,
    );
  }

  const batch: Batch = {
    setup,
    bots: await findBots(bots, flags),
    int8: flags.int8,
    moveTimeout: flags.moveTimeout,
    firstSeed: seed,
    games,
    rotates: flags.rotate ?? false,
    recordTo: record,
  };
  const { results, failure } = await playBatch(batch, flags.threads ?? availableParallelism());
  if (results.length > 0) {
    const summary = summarise(batch, results);
    if (json) printJson({ games: results, summary });
    else print(...report(setup, results, summary));
  }
  if (failure) throw new InputError(failure);
}
