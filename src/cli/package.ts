import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);
const manifest = require.resolve('serpentry/package.json');

export const VERSION: string = require(manifest).version;

/** The path of something that ships with the package. */
export function shipped(...path: string[]): string {
  return join(dirname(manifest), ...path);
}
