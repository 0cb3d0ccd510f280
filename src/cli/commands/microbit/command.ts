import type { Command } from 'commander';
import type { MicrobitFlags } from './microbit.ts';

export function microbitCommand(program: Command): void {
  program
    .command('microbit')
    .description('write Snake for the BBC micro:bit')
    .requiredOption('--out <FILE>', 'NAME.py for the MicroPython program, or NAME.hex to copy onto the board')
    .option(
      '--runtime <HEX>',
      "for a hex, MicroPython's own; give both boards' for a universal hex",
      (path, earlier: readonly string[] = []) => [...earlier, path],
    )
    .option('--program <FILE>', 'for a hex, your own changed copy of the program')
    .option('--force', 'write over a program that differs')
    .action(async (flags: MicrobitFlags) => (await import('./microbit.ts')).writeMicrobit(flags));
}
