import { availableParallelism } from 'node:os';
import { InputError } from '../../../base/errors.ts';
import { RULESETS, type RulesetName } from '../../../engine/rules/rulesets.ts';
import { BOT_NAMES } from '../../../play/bots.ts';
import { count } from '../../../play/words.ts';
import { findBots } from '../../bots/bots.ts';
import type { GameFlags } from '../../flags.ts';
import { print, printJson, warn } from '../../output.ts';
import { setupFrom } from '../../setup.ts';
import { onStopSignal, statusAfter } from '../../signals.ts';
import { playBatch } from './batch.ts';
import type { Batch } from './games.ts';
import { report } from './report.ts';
import { summarise } from './summary.ts';

export interface RunFlags extends GameFlags {
  readonly games: number;
  readonly rotate?: true;
  readonly threads?: number;
  readonly record?: string;
  readonly json?: true;
}

/** `serpentry run`. */
export async function run(ruleset: RulesetName, flags: RunFlags): Promise<void> {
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
  const stop = new AbortController();
  // A bot that is given for ever to answer could keep a listener from being heard, and the run from being stopped.
  const canHang = flags.moveTimeout === 0 && batch.bots.some(({ kind }) => kind === 'module');
  const stopListening = canHang ? undefined : onStopSignal((signal) => stop.abort(signal));
  try {
    const { results, failure } = await playBatch(batch, flags.threads ?? availableParallelism(), stop.signal);
    if (results.length > 0) {
      const summary = summarise(batch, results);
      if (json) printJson({ games: results, summary });
      else print(...report(setup, results, summary));
    }
    if (failure) throw new InputError(failure);
    if (stop.signal.aborted) {
      warn(`stopped after ${results.length.toLocaleString('en')} of ${count(games, 'game')}`);
      process.exitCode = statusAfter(stop.signal.reason);
    }
  } finally {
    // npm hands on a Ctrl-C that the terminal has already sent, and that must not cut the results short.
    if (stopListening) setTimeout(stopListening, stop.signal.aborted ? 1000 : 0).unref();
  }
}
