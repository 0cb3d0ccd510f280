import { createServer } from 'node:http';
import { InputError } from '../../../base/errors.ts';
import { botServer } from '../../../server/bot-server.ts';
import { type BotFlags, findBot } from '../../bots/bots.ts';
import { isAddress } from '../../bots/http/address.ts';
import { listen, portsToTry } from '../../listen.ts';
import { print, warn } from '../../output.ts';
import { ThreadedBot } from './threaded-bot.ts';

export interface ServeFlags extends BotFlags {
  readonly port?: number;
  readonly host: string;
  readonly margin?: number;
}

/** `serpentry serve`. */
export async function serve(name: string, flags: ServeFlags, defaultPort: number): Promise<void> {
  if (isAddress(name))
    throw new InputError('that bot is a server already; serve takes a built-in bot or a file');
  const source = await findBot(name, flags);
  const bot = await ThreadedBot.start({ source, flags }, flags.margin);
  const server = createServer(botServer(bot, (error) => warn(`${source.name} failed: ${error}`)));
  const { urls } = await listen(server, flags.host, portsToTry(flags.port, defaultPort));
  print(`${source.name} is at ${urls.map((url) => url.slice(0, -1)).join(' and ')}`, 'Press Ctrl-C to stop.');
}
