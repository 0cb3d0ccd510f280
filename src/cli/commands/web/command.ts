import type { Command } from 'commander';
import { wholeField } from '../../../base/field.ts';
import { fieldFlag } from '../../flags.ts';
import { print, warn } from '../../output.ts';

interface WebFlags {
  readonly port?: number;
  readonly host: string;
  readonly open: boolean;
}

/** A browser keeps scores and settings for each port apart, so the usual one never changes. */
const DEFAULT_PORT = 7653;

export function webCommand(program: Command): void {
  program
    .command('web')
    .description('serve the web app and open it')
    .addOption(
      fieldFlag(
        '--port <N>',
        `${DEFAULT_PORT} or the next free one unless given; 0 for any`,
        wholeField(0, 65_535),
      ),
    )
    .option('--host <H>', 'the address to listen on; 0.0.0.0 lets other devices in', '127.0.0.1')
    .option('--no-open', 'do not open a browser')
    .action(web);
}

async function web({ port, host, open }: WebFlags): Promise<void> {
  const { serveApp, openBrowser } = await import('./serve.ts');
  const ports = port === undefined ? [...Array(20).keys()].map((offset) => DEFAULT_PORT + offset) : [port];
  const served = await serveApp(host, ports);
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
