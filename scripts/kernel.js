// Compiles each SIMD kernel into a module of bytes, which Node, bundlers and tests can all import alike.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

// Warning 112 is about handing vectors to JavaScript, but these only pass between a kernel's files.
const FLAGS = '-O3 --enable simd --runtime stub --noAssert --disableWarning 112 -o kernel.wasm';
const KERNELS = [
  { folder: 'src/learn/kernel', entry: 'index.ts', flags: `${FLAGS} --importMemory --noExportMemory` },
  { folder: 'src/bots/hunter/kernel', entry: 'kernel.ts', flags: `${FLAGS} --use abort=` },
  { folder: 'src/runner/gym', entry: 'pack.ts', flags: `${FLAGS} --importMemory --noExportMemory` },
];

for (const { folder, entry, flags } of KERNELS) {
  const { error } = await asc.main([`${folder}/assembly/${entry}`, ...flags.split(' ')], {
    stderr: process.stderr,
    writeFile(_, bytes) {
      // As a list of numbers, a kernel would slow every start, whether or not it is used.
      const code = `const HEX = '${Buffer.from(bytes).toString('hex')}';
export const wasmBytes = (): Uint8Array =>
  Uint8Array.from({ length: ${bytes.length} }, (_, at) => Number.parseInt(HEX.slice(2 * at, 2 * at + 2), 16));
`;
      writeFileSync(`${folder}/bytes.generated.ts`, code);
    },
  });
  if (error) throw error;
}
