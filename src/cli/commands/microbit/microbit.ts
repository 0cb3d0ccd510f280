import { existsSync } from 'node:fs';
import { InputError } from '../../../base/errors.ts';
import { count } from '../../../play/words.ts';
import { markAsInput, readForUpdate, readInput } from '../../files/read.ts';
import { checkWritable, writeOutput } from '../../files/write.ts';
import { print } from '../../output.ts';
import { shipped } from '../../package.ts';

export interface MicrobitFlags {
  readonly out: string;
  readonly program?: string;
  readonly force?: true;
  readonly runtime?: readonly string[];
}

/** `serpentry microbit`. */
export async function writeMicrobit({ out, runtime = [], program, force }: MicrobitFlags): Promise<void> {
  const isHex = /\.hex$/i.test(out);
  if (isHex && runtime.length === 0)
    throw new InputError("a hex needs --runtime, with MicroPython's own hex file");
  if (!isHex && runtime.length > 0) throw new InputError('--runtime makes a hex, so --out must end in .hex');

  let text = await readInput(program ?? shipped('firmware', 'microbit', 'snake.py'), (source) => {
    if (!source.trim()) throw new InputError('this program is empty');
    return source;
  });
  if (!isHex && !force && existsSync(out) && (await readForUpdate(out, String)) !== text) {
    throw new InputError(
      `${out} is there already and may hold your changes; choose another name, or add --force`,
    );
  }
  for (const path of runtime) markAsInput(path);
  checkWritable(out);
  let boards = 'V1 and V2';
  if (isHex) {
    const { makeMicrobitHex, parseRuntime } = await import('../../../devices/microbit.ts');
    const runtimes = await Promise.all(runtime.map((path) => readInput(path, parseRuntime)));
    text = makeMicrobitHex(text, runtimes);
    boards = runtimes.map(({ board }) => board).join(' and ');
  }
  writeOutput(out, text);
  const next = isHex
    ? 'Copy it onto the MICROBIT drive.'
    : `Flash it with "uflash ${out}" or the micro:bit Python editor.`;
  print(`Wrote ${out}: ${count(Buffer.byteLength(text), 'byte')}, for the micro:bit ${boards}. ${next}`);
}
