import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import open from 'open';
import { InputError } from '../../../base/errors.ts';
import { staticFiles } from '../../../server/static-files.ts';
import { listen, type Served } from '../../listen.ts';
import { shipped } from '../../package.ts';

/** Serves the built app, and nothing else, on the first of `ports` that is free. */
export async function serveApp(host: string, ports: readonly number[]): Promise<Served> {
  const app = shipped('dist', 'web');
  if (!existsSync(app)) throw new InputError('the web app is not built; run "npm run build"');
  return listen(createServer(staticFiles(app)), host, ports);
}

export async function openBrowser(url: string, failed: () => void): Promise<void> {
  try {
    const opener = await open(url);
    if (opener.exitCode) failed();
    else opener.once('error', failed).once('exit', (code) => code && failed());
  } catch {
    failed();
  }
}
