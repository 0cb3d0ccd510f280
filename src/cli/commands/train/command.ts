import { type Command, Option } from 'commander';
import { SEED_FIELD, wholeField } from '../../../base/field.ts';
import { RULES, ruleKey } from '../../../engine/rules/rules.ts';
import { METHODS, SECONDS_FIELD, settingsFor, TRAINING_SETTINGS } from '../../../learn/train/settings.ts';
import { addRuleFlags, fieldFlag } from '../../flags.ts';
import type { TrainFlags } from './train.ts';

const COUNT_FIELD = wholeField(1, 1e12);

export function trainCommand(program: Command): void {
  const command = program
    .command('train')
    .description('train a neural network to play under the neuro ruleset')
    .option('--method <dqn|evolve>', 'deep Q-learning, or a search on all cores (default: dqn)')
    .option('--senses <basic|rich>', 'what the network sees (default: basic)')
    .addOption(
      fieldFlag('--seed <S>', 'the same seed and count give the same model (default: 1)', SEED_FIELD),
    )
    .addOption(
      fieldFlag('--seconds <T>', 'train for this long', SECONDS_FIELD).conflicts(['updates', 'generations']),
    )
    .addOption(
      fieldFlag('--updates <N>', 'dqn: train until this many in all', COUNT_FIELD).conflicts('generations'),
    )
    .addOption(fieldFlag('--generations <N>', 'evolve: train until this many in all', COUNT_FIELD))
    .option('--resume <FILE>', 'go on from a checkpoint, with its settings')
    .requiredOption('--out <MODEL>', 'the model file to write; its checkpoint goes beside it')
    .addOption(
      fieldFlag(
        '--threads <N>',
        'threads that play games (default: one a core; up to 12, or 2 for dqn)',
        wholeField(1, 256),
      ),
    )
    .option('--json', 'print the outcome as one JSON object')
    .addHelpText('after', '\nRules start from the neuro ruleset. Ctrl-C keeps the best model so far.')
    .action(async (flags: TrainFlags) => (await import('./train.ts')).train(flags));

  for (const method of METHODS) {
    command.optionsGroup(`Settings of ${method}:`);
    for (const name of settingsFor(method)) {
      const { help, initial } = TRAINING_SETTINGS[name];
      const defaults =
        initial.rich === initial.basic ? initial.basic : `${initial.basic}; with rich senses ${initial.rich}`;
      command.addOption(new Option(`--${ruleKey(name)} <N>`, `${help} (default ${defaults})`));
    }
  }
  addRuleFlags(command, 'neuro', (name) => RULES[name].isNew === true);
}
