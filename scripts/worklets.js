// Bundles each audio processor into a module that holds its source as a string, then builds the plug-in.
import { copyFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';

const AUDIO = 'src/web/audio';
const QUIET = /** @type {const} */ ({ configFile: false, logLevel: 'warn', publicDir: false });

for (const folder of [`${AUDIO}/module`, `${AUDIO}/wam`]) {
  const lib = { entry: `${folder}/processor.ts`, name: 'processor' };
  const built = await build({ ...QUIET, build: { write: false, lib: { ...lib, formats: ['iife'] } } });
  const [{ output }] = /** @type {import('vite').Rolldown.RolldownOutput[]} */ (built);
  writeFileSync(
    `${folder}/processor.generated.ts`,
    `export const PROCESSOR_SOURCE: string = ${JSON.stringify(output[0].code)};\n`,
  );
}

await build({
  ...QUIET,
  build: {
    outDir: 'dist/web/wam',
    // The SDK sends its own functions to the audio thread as text, which minifying would break.
    minify: false,
    license: { fileName: 'licenses.md' },
    lib: { entry: `${AUDIO}/wam/index.ts`, formats: ['es'], fileName: 'index' },
  },
});
for (const name of ['descriptor.json', 'thumbnail.png', 'about.html'])
  copyFileSync(`${AUDIO}/wam/${name}`, `dist/web/wam/${name}`);
