import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import { loadAndCompile, loadLiteRt, Tensor } from '@litertjs/core';
import { ROOT } from '../app.ts';

/** LiteRT expects to be in a web worker, so Node lends it the two globals that it looks for. */
export function startLiteRt() {
  globalThis.self = globalThis;
  globalThis.importScripts = (path) => {
    const load = new Function(
      'require',
      '__dirname',
      '__filename',
      `${readFileSync(path, 'utf8')}; return ModuleFactory;`,
    );
    globalThis.ModuleFactory = load(createRequire(path), dirname(path), path);
  };
  return loadLiteRt(`${ROOT}node_modules/@litertjs/core/wasm/`);
}

/** What the real interpreter answers for each input. */
export async function interpret(file, inputs) {
  const model = await loadAndCompile(file, { accelerator: 'wasm' });
  const outputs = [];
  for (const input of inputs) {
    const [output] = await model.run(new Tensor(input, [1, input.length]));
    outputs.push([...output.toTypedArray()]);
  }
  return outputs;
}
