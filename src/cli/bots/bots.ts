import { existsSync, writeSync } from 'node:fs';
import { type BotInfo, DEFAULT_TIMEOUT } from '../../arena/answers.ts';
import { anyOf, InputError, quote, within } from '../../base/errors.ts';
import type { Bot } from '../../engine/core/player.ts';
import { BOT_NAMES, type NamedBot, SHIPPED_MODELS } from '../../play/bots.ts';
import { BUILT_IN_BOTS } from '../../play/built-in-bots.ts';
import { warn } from '../output.ts';
import { shipped } from '../package.ts';
import type { Faults } from './faults.ts';
import { GuardedPlayer } from './guard.ts';
import { isAddress, parseAddress } from './http/address.ts';
import { Watchdog } from './watchdog.ts';

/** A bot as plain data, from which any thread can make it. A module's name is its path. */
export type BotSource =
  | { readonly kind: 'built-in' | 'module'; readonly name: string }
  | { readonly kind: 'model'; readonly name: string; readonly text: string }
  | { readonly kind: 'http'; readonly name: string; readonly address: string; readonly info: BotInfo };

export interface BotFlags {
  readonly int8?: boolean;
  /** In seconds. */
  readonly moveTimeout?: number;
  /** For bots over HTTP, in milliseconds. */
  readonly timeout?: number;
}

export const DEFAULT_MOVE_TIMEOUT = 5;

export const MODULE_FILE = /\.[cm]?[jt]s$/i;

/** A server that did not answer `GET /` as a bot does. */
export class AbsentBotError extends InputError {}

/** The bots that `--bots` names. `tell` hears when one of a person's own first fails in a game. */
export async function loadBots(names: readonly string[], flags: BotFlags, tell = warn): Promise<NamedBot[]> {
  return loadSources(await findBots(names, flags), flags, tell);
}

export async function loadSources(
  sources: readonly BotSource[],
  flags: BotFlags,
  tell = warn,
): Promise<NamedBot[]> {
  const onFault = (name: string, { step, error }: Faults): void => {
    const isServer = sources.some((source) => source.name === name && source.kind === 'http');
    tell(
      `${name} failed at step ${step}, and ${isServer ? 'its last move was repeated' : 'went straight on'}: ${error}`,
    );
  };
  return (await makeBots(sources, flags, onFault)).bots;
}

/** Each name is a built-in bot or its level, a shipped model, a model file, a module or an address. */
export function findBots(names: readonly string[], flags: BotFlags): Promise<BotSource[]> {
  return Promise.all(names.map((name) => findBot(name, flags)));
}

export async function findBot(name: string, flags: BotFlags): Promise<BotSource> {
  const { moveTimeout = DEFAULT_MOVE_TIMEOUT, timeout = DEFAULT_TIMEOUT } = flags;
  if (isAddress(name)) return findHttpBot(name, timeout);
  const wanted = name.toLowerCase();
  const builtIn = BUILT_IN_BOTS.find((bot) => bot.name === wanted || bot.level === wanted);
  if (builtIn) return { kind: 'built-in', name: builtIn.name };

  const isShipped = SHIPPED_MODELS.includes(wanted);
  if (!isShipped && !existsSync(name)) {
    if (MODULE_FILE.test(name)) throw new InputError(`there is no bot file ${name}`);
    if (/^[^/]+:\d+(\/|$)/.test(name))
      throw new InputError(`there is no bot called ${quote(name)}; an address starts with http://`);
    throw new InputError(
      `there is no bot or model file called ${quote(name)}; choose a file, ${anyOf(BOT_NAMES)}`,
    );
  }
  // A module is read too, which checks that it is text and keeps it from being written over.
  const text = await (await import('../files/read.ts')).readInput(modelPath(name), String);
  if (MODULE_FILE.test(name)) {
    if (moveTimeout > 0) await (await import('./trial.ts')).tryLoading(name, moveTimeout);
    return { kind: 'module', name };
  }
  if (!/\.json$/i.test(name) && !text.trimStart().startsWith('{')) {
    throw new InputError(
      `${name} cannot play: a bot is a JavaScript module (.js or .mjs), a model file (.json), ${anyOf(BOT_NAMES)}`,
    );
  }
  return { kind: 'model', name: isShipped ? wanted : name, text };
}

async function findHttpBot(text: string, timeout: number): Promise<BotSource> {
  const { name, address } = parseAddress(text);
  try {
    const info = await (await import('./http/player.ts')).greet(address, timeout);
    return { kind: 'http', name, address, info };
  } catch (error) {
    throw error instanceof InputError ? new AbsentBotError(`${name} failed GET /: ${error.message}`) : error;
  }
}

/** The bots, and the watchdog that times those that are modules, if any is. */
export async function makeBots(
  sources: readonly BotSource[],
  { int8 = false, moveTimeout = DEFAULT_MOVE_TIMEOUT, timeout = DEFAULT_TIMEOUT }: BotFlags,
  onFault: (name: string, faults: Faults) => void = () => {},
): Promise<{ bots: NamedBot[]; watchdog?: Watchdog }> {
  const watchdog = new Watchdog(moveTimeout);

  async function makeBot(source: BotSource): Promise<NamedBot> {
    const { name } = source;
    if (source.kind === 'model') return { name, bot: await readModelBot(name, source.text, int8) };
    const tell = (faults: Faults): void => onFault(name, faults);
    if (source.kind === 'http') {
      const [{ Endpoint }, { HttpPlayer }] = await Promise.all([
        import('./http/endpoint.ts'),
        import('./http/player.ts'),
      ]);
      const bot = { endpoint: new Endpoint(source.address), info: source.info, timeout, onFault: tell };
      return { name, bot: () => new HttpPlayer(bot) };
    }
    const builtIn = source.kind === 'built-in' && BUILT_IN_BOTS.find((bot) => bot.name === name);
    if (builtIn) return builtIn;

    const [{ importBot }, { divertConsole }] = await Promise.all([
      import('./load.ts'),
      import('./console.ts'),
    ]);
    // At once, since a thread's own standard error waits for the thread to be idle.
    divertConsole((text) => writeSync(2, text));
    const bot = await importBot(name);
    const guard = { name, watchdog, onFault: tell };
    return { name, bot: (random) => new GuardedPlayer(bot, random, guard) };
  }

  const bots = await Promise.all(sources.map(makeBot));
  return { bots, watchdog: sources.some(({ kind }) => kind === 'module') ? watchdog : undefined };
}

async function readModelBot(name: string, text: string, int8: boolean): Promise<Bot> {
  const { modelBot, parseModel } = await import('../../learn/index.ts');
  const model = within(name, () => parseModel(text));
  return modelBot(model, { int8 });
}

/** Where a model is, given a shipped one's name or a path. */
export function modelPath(name: string): string {
  return SHIPPED_MODELS.includes(name.toLowerCase()) ? shipped('models', `${name.toLowerCase()}.json`) : name;
}
