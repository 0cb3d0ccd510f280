import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { AbsentBotError, type BotFlags, type BotSource, findBot } from '../../bots/bots.ts';
import { parseAddress } from '../../bots/http/address.ts';
import { distinctNames } from '../../games/names.ts';

export interface Entrant {
  readonly name: string;
  /** Null for a server that is down, with what it did as `absence`. */
  readonly source: BotSource | null;
  readonly absence?: string;
  /** Changes when the bot does, as far as can be seen. */
  readonly version: string | null;
}

export async function findEntrants(texts: readonly string[], flags: BotFlags): Promise<Entrant[]> {
  const entrants = await Promise.all(texts.map((text) => findEntrant(text, flags)));
  return distinctNames(entrants).map((name, index) => ({ ...entrants[index], name }));
}

async function findEntrant(text: string, flags: BotFlags): Promise<Entrant> {
  try {
    const source = await findBot(text, flags);
    return { name: source.name, source, version: versionOf(source, flags) };
  } catch (error) {
    if (!(error instanceof AbsentBotError)) throw error;
    return { name: parseAddress(text).name, source: null, absence: error.message, version: null };
  }
}

function versionOf(source: BotSource, { int8 }: BotFlags): string {
  const hash = (content: string | Buffer): string =>
    createHash('sha256').update(content).digest('hex').slice(0, 16);
  if (source.kind === 'http') return source.info.version;
  if (source.kind === 'model') return `${hash(source.text)}${int8 ? ' int8' : ''}`;
  return source.kind === 'module' ? hash(readFileSync(source.name)) : '';
}
