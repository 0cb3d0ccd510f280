import type { Command } from 'commander';
import { choiceField } from '../../../base/field.ts';
import { SENSES_NAMES } from '../../../learn/senses/senses.ts';
import { fieldFlag } from '../../flags/flags.ts';
import type { ImportFlags } from './import.ts';

export function importCommand(program: Command): void {
  program
    .command('import')
    .description("turn another tool's network into a model that plays here")
    .argument('<file>', 'a .tflite or .onnx file of dense layers, with three outputs')
    .addOption(
      fieldFlag(
        `--senses <${SENSES_NAMES.join('|')}>`,
        "those that it was trained on (default: by its input's size)",
        choiceField(SENSES_NAMES),
      ),
    )
    .requiredOption('--out <FILE>', 'the model file to write')
    .action(async (file: string, flags: ImportFlags) =>
      (await import('./import.ts')).importFile(file, flags),
    );
}
