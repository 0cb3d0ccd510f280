import { existsSync, writeSync } from 'node:fs';
import { anyOf, InputError, quote, within } from '../../base/errors.ts';
import type { Bot } from '../../engine/core/player.ts';
import { BOT_NAMES, BUILT_IN_BOTS, type NamedBot, SHIPPED_MODELS } from '../../play/bots.ts';
import { warn } from '../output.ts';
import { shipped } from '../package.ts';
import type { Faults } from './faults.ts';
import { GuardedPlayer } from './guard.ts';
import { Watchdog } from './watchdog.ts';

/** A bot as plain data, from which any thread can make it. A module's name is its path. */
export type BotSource =
  | { readonly kind: 'built-in' | 'module'; readonly name: string }
  | { readonly kind: 'model'; readonly name: string; readonly text: string };

export interface BotFlags {
  readonly int8?: boolean;
  /** In seconds. */
  readonly moveTimeout?: number;
}

export const DEFAULT_MOVE_TIMEOUT = 5;

export const MODULE_FILE = /\.[cm]?[jt]s$/i;

/** The bots that `--bots` names. `tell` hears when one of a person's own first fails in a game. */
export async function loadBots(names: readonly string[], flags: BotFlags, tell = warn): Promise<NamedBot[]> {
  const onFault = (name: string, { step, error }: Faults): void =>
    tell(`${name} failed at step ${step}, and went straight on: ${error}`);
  return (await makeBots(await findBots(names, flags), flags, onFault)).bots;
}

/** Each name is a built-in bot or its level, a shipped model, a model file or a module. */
export function findBots(names: readonly string[], flags: BotFlags): Promise<BotSource[]> {
  return Promise.all(names.map((name) => findBot(name, flags)));
}

async function findBot(name: string, { moveTimeout = DEFAULT_MOVE_TIMEOUT }: BotFlags): Promise<BotSource> {
  const wanted = name.toLowerCase();
  const builtIn = BUILT_IN_BOTS.find((bot) => bot.name === wanted || bot.level === wanted);
  if (builtIn) return { kind: 'built-in', name: builtIn.name };

  const isShipped = SHIPPED_MODELS.includes(wanted);
  if (!isShipped && !existsSync(name)) {
    if (MODULE_FILE.test(name)) throw new InputError(`there is no bot file ${name}`);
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

/** The bots, and the watchdog that times those that are modules, if any is. */
export async function makeBots(
  sources: readonly BotSource[],
  { int8 = false, moveTimeout = DEFAULT_MOVE_TIMEOUT }: BotFlags,
  onFault: (name: string, faults: Faults) => void = () => {},
): Promise<{ bots: NamedBot[]; watchdog?: Watchdog }> {
  const watchdog = new Watchdog(moveTimeout);

  async function makeBot(source: BotSource): Promise<NamedBot> {
    const { name } = source;
    if (source.kind === 'model') return { name, bot: await readModelBot(name, source.text, int8) };
    const builtIn = source.kind === 'built-in' && BUILT_IN_BOTS.find((bot) => bot.name === name);
    if (builtIn) return builtIn;

    const [{ importBot }, { divertConsole }] = await Promise.all([
      import('./load.ts'),
      import('./console.ts'),
    ]);
    // At once, since a thread's own standard error waits for the thread to be idle.
    divertConsole((text) => writeSync(2, text));
    const bot = await importBot(name);
    const guard = { name, watchdog, onFault: (faults: Faults) => onFault(name, faults) };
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
