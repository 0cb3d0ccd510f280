import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import modules from 'node:module';
import { pathToFileURL } from 'node:url';
import { InputError } from '../../base/errors.ts';
import { createRandom } from '../../base/random.ts';
import type { Bot } from '../../engine/core/player.ts';
import { shipped } from '../package.ts';
import { describeThrown, describeValue } from './faults.ts';
import { resolve } from './hooks.ts';

const SHAPE = 'export default (random) => ({ turn(position, seat) { … } })';

// Node 26 warns of the older way, which is the only one that Node 20 has.
if ('registerHooks' in modules) (modules.registerHooks as (hooks: object) => void)({ resolve });
else modules.register(pathToFileURL(shipped('dist', 'lib', 'bot-hooks.js')));

/** Imports a bot's file, and checks that it exports a bot. */
export async function importBot(path: string): Promise<Bot> {
  const wrong = (what: string): InputError => new InputError(`${path} ${what}; a bot is ${SHAPE}`);
  const { default: bot, ...others } = await import(`${pathToFileURL(path)}?bot`).catch((error) => {
    const where = error instanceof SyntaxError ? placeOfSyntaxError(path) : '';
    throw new InputError(`${path} failed to load${where}: ${describeThrown(error)}`);
  });
  if (bot === undefined) {
    const names = Object.keys(others);
    throw wrong(`has no default export${names.length > 0 ? `, only ${names.join(', ')}` : ''}`);
  }
  if (typeof bot !== 'function') throw wrong(`exports ${describeValue(bot)}`);

  let player: { turn?: unknown } | undefined;
  try {
    player = bot(createRandom(0));
  } catch (error) {
    throw wrong(`failed to make a player: ${describeThrown(error)}`);
  }
  if (typeof player?.turn !== 'function')
    throw wrong(`makes ${describeValue(player)}, not a player with a turn`);
  return bot;
}

/** Node tells the line of a syntax error in a module only when it dies of it. */
function placeOfSyntaxError(path: string): string {
  const options = { input: readFileSync(path), encoding: 'utf8' } as const;
  const { stderr } = spawnSync(process.execPath, ['--input-type=module', '--check'], options);
  const line = /^\[stdin\]:(\d+)/.exec(stderr)?.[1];
  return line ? ` at line ${line}` : '';
}
