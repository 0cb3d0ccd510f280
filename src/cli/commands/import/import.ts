import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { within } from '../../../base/errors.ts';
import { checkFileSize } from '../../../base/file-size.ts';
import { importModel } from '../../../devices/import.ts';
import { makeModel } from '../../../learn/network/model.ts';
import { activationOf, parameterCount } from '../../../learn/network/network.ts';
import type { SensesName } from '../../../learn/senses/senses.ts';
import { count } from '../../../play/words.ts';
import { failure } from '../../files/failure.ts';
import { markAsInput, readBytes } from '../../files/read.ts';
import { writeOutput } from '../../files/write.ts';
import { print } from '../../output.ts';

export interface ImportFlags {
  readonly senses?: SensesName;
  readonly out: string;
}

const ACTIVATION_WORDS = { relu: 'ReLU', tanh: 'tanh', linear: '' };

/** `serpentry import`. */
export async function importFile(path: string, { senses, out }: ImportFlags): Promise<void> {
  markAsInput(path);
  const file = await readBytes(path);
  const readBeside = (name: string): Uint8Array | undefined => readWeights(join(dirname(path), name));
  const model = within(path, () => importModel(file, { senses, readBeside }));
  writeOutput(out, makeModel(model));

  const { network } = model;
  const shape = [network[0].inputs, ...network.map(({ outputs }) => outputs)].join('-');
  const activations = new Set(network.map((_, index) => ACTIVATION_WORDS[activationOf(network, index)]));
  const facts = [
    shape,
    [...activations].filter(Boolean).join(' and '),
    count(parameterCount(network), 'parameter'),
  ];
  print(
    `Wrote ${out}: ${facts.filter(Boolean).join(', ')}, ${model.senses} senses`,
    `To score it: serpentry run neuro --games 100 --bots ${out}`,
  );
}

function readWeights(path: string): Uint8Array | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    within(path, () => checkFileSize(stats.size));
    markAsInput(path);
    return readFileSync(path);
  } catch (error) {
    throw failure('read', path, error);
  }
}
