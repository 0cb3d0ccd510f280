import type { Command } from 'commander';
import { choiceField } from '../../../base/field.ts';
import { EXPORT_TARGET_NAMES, EXPORT_TARGETS } from '../../../devices/targets.ts';
import { SHIPPED_MODELS } from '../../../play/bots.ts';
import { fieldFlag } from '../../flags/flags.ts';
import type { ExportFlags } from './export.ts';

export function exportCommand(program: Command): void {
  const targets = EXPORT_TARGET_NAMES.map((name) => `  ${name.padEnd(8)}${EXPORT_TARGETS[name]}`);
  program
    .command('export')
    .description('write a model for a microcontroller or another runtime')
    .argument('<model>', `a model file, or ${SHIPPED_MODELS.join(', ')}`)
    .addOption(
      fieldFlag(
        '--to <TARGET>',
        'one of those listed below',
        choiceField(EXPORT_TARGET_NAMES),
      ).makeOptionMandatory(),
    )
    .option('--int8', 'quantise it to eight bits, and report what that does to its score')
    .requiredOption('--out <PATH>', 'the file to write, or for badge the folder')
    .option('--force', 'badge: write over files that you have edited')
    .addHelpText('after', `\nTargets:\n${targets.join('\n')}`)
    .action(async (model: string, flags: ExportFlags) =>
      (await import('./export.ts')).exportModel(model, flags),
    );
}
