import type { Command } from 'commander';
import { choiceField } from '../../engine/field.ts';
import { SHIPPED_MODELS } from '../../play/bots.ts';
import { EXPORT_TARGET_NAMES, EXPORT_TARGETS, type ExportTarget } from '../../play/exports.ts';
import { fieldFlag } from '../flags.ts';

export interface ExportFlags {
  readonly to: ExportTarget;
  readonly int8?: true;
  readonly out: string;
  readonly force?: true;
}

export function exportCommand(program: Command): void {
  const targets = EXPORT_TARGET_NAMES.map((name) => `  ${name.padEnd(8)}${EXPORT_TARGETS[name]}`);
  program
    .command('export')
    .description('write a model for a microcontroller')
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
      (await import('../exporting.ts')).exportModel(model, flags),
    );
}
