import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, sep } from 'node:path';
import { InputError } from '../../../base/errors.ts';
import { exportable, type Files, toBadge, toC, toHeader, toOnnx, toTflite } from '../../../devices/export.ts';
import { type ExportTarget, ONNX_IS_FLOAT, REFIT_NOTE } from '../../../devices/targets.ts';
import { compareWithInt8 } from '../../../learn/int8/comparison.ts';
import { parseModel } from '../../../learn/network/model.ts';
import { count } from '../../../play/words.ts';
import { modelPath } from '../../bots/bots.ts';
import { readInput } from '../../files/read.ts';
import { writeOutput } from '../../files/write.ts';
import { print, warn } from '../../output.ts';
import { shipped } from '../../package.ts';
import { writeFirmwareFolder } from './firmware-folder.ts';

export interface ExportFlags {
  readonly to: ExportTarget;
  readonly int8?: true;
  readonly out: string;
  readonly force?: true;
}

function badgeFirmware(): Files {
  const folder = shipped('firmware', 'badge');
  const paths = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((path) =>
    statSync(join(folder, path)).isFile(),
  );
  return Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, '/'), readFileSync(join(folder, path), 'utf8')]),
  );
}

/** `serpentry export`. */
export async function exportModel(name: string, { to, int8, out, force }: ExportFlags): Promise<void> {
  if (to === 'onnx' && int8) throw new InputError(ONNX_IS_FLOAT);
  const model = await readInput(modelPath(name), parseModel);
  const form = exportable(model, int8 ?? false);
  const kind = `${form.isInt8 ? 'int8' : 'float32'}, ${model.senses} senses`;

  if (to === 'badge') {
    const files = toBadge(form, badgeFirmware());
    const kept = await writeFirmwareFolder(out, files, force ?? false);
    const bytes = Buffer.byteLength(Object.values(files).join(''));
    print(
      `Wrote ${out}: ${count(Object.keys(files).length, 'file')}, ${count(bytes, 'byte')} of source (${kind})`,
      ...kept.map((file) => `Kept your changes to ${file}`),
      `In that folder, "make run SEED=1" plays a game in QEMU, and "make size" gives its flash and RAM.`,
    );
  } else {
    const content = {
      tflite: () => toTflite(form),
      onnx: () => toOnnx(form),
      header: () => toHeader(form),
      c: () => toC(form, badgeFirmware()),
    }[to]();
    const holding = to === 'header' ? `, holding a model of ${count(toTflite(form).length, 'byte')}` : '';
    writeOutput(out, content);
    print(`Wrote ${out}: ${count(Buffer.byteLength(content), 'byte')}${holding} (${kind})`);
  }
  if (!form.isInt8) return;
  const { scores, warning } = compareWithInt8(model, form.network);
  print(...(form.isRefitted ? [REFIT_NOTE] : []), scores);
  if (warning) warn(warning);
}
