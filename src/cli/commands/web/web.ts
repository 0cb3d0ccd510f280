import { portsToTry } from '../../listen.ts';
import { print, warn } from '../../output.ts';
import { DEFAULT_PORT } from './port.ts';
import { openBrowser, serveApp } from './serve.ts';

export interface WebFlags {
  readonly port?: number;
  readonly host: string;
  readonly open: boolean;
}

/** `serpentry web`. */
export async function web({ port, host, open }: WebFlags): Promise<void> {
  const served = await serveApp(host, portsToTry(port, DEFAULT_PORT));
  if (port === undefined && served.port !== DEFAULT_PORT) {
    warn(
      `port ${DEFAULT_PORT} is busy, so this is ${served.port}; a browser keeps its scores for each port apart`,
    );
  }
  print(`Serpentry is at ${served.urls.join(' and ')}`, 'Press Ctrl-C to stop.');
  if (!/^http:\/\/(127\.|\[::1\])/.test(served.urls.at(-1) ?? '')) {
    warn("on other devices, the synth's sound, tilt and offline use need HTTPS; see docs/app.md");
  }
  if (open)
    await openBrowser(served.urls[0], () => warn('no browser could be opened; go to that address in one'));
}
