import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PositionEncoding, Workspace } from '@astral-sh/ruff-wasm-nodejs';

const ruff = new Workspace(
  { 'line-length': 110, lint: { select: ['E', 'F', 'W', 'B', 'ANN'] } },
  PositionEncoding.Utf16,
);

for (const folder of ['firmware/microbit', 'bench/peers', 'docs/examples']) {
  for (const name of readdirSync(folder).filter((file) => file.endsWith('.py'))) {
    for (const { code, message, start_location } of ruff.check(readFileSync(join(folder, name), 'utf8'))) {
      console.error(`${join(folder, name)}:${start_location.row}: ${code} ${message}`);
      process.exitCode = 1;
    }
  }
}
