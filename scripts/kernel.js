// Compiles the SIMD kernel into a module of bytes, which Node, bundlers and tests can all import alike.
import { writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const FOLDER = 'src/learn/kernel';
const flags = '-O3 --enable simd --runtime stub --importMemory --noExportMemory --noAssert -o update.wasm';

const { error } = await asc.main([`${FOLDER}/assembly/update.ts`, ...flags.split(' ')], {
  stderr: process.stderr,
  writeFile(_, bytes) {
    const code = `export const WASM_BYTES: Uint8Array = new Uint8Array([${[...bytes]}]);\n`;
    writeFileSync(`${FOLDER}/bytes.generated.ts`, code);
  },
});
if (error) throw error;
