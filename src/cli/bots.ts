import { existsSync } from 'node:fs';
import { anyOf, InputError, quote } from '../engine/errors.ts';
import { BOT_NAMES, BUILT_IN_BOTS, type NamedBot, SHIPPED_MODELS } from '../play/bots.ts';
import { shipped } from './package.ts';

/** The bots that `--bots` names: built-in ones or their levels, shipped models, and model files. */
export function loadBots(names: readonly string[], int8 = false): Promise<NamedBot[]> {
  return Promise.all(names.map((name) => loadBot(name, int8)));
}

async function loadBot(name: string, int8: boolean): Promise<NamedBot> {
  const wanted = name.toLowerCase();
  const builtIn = BUILT_IN_BOTS.find((bot) => bot.name === wanted || bot.level === wanted);
  if (builtIn) return builtIn;

  const isShipped = SHIPPED_MODELS.includes(wanted);
  if (!isShipped && !existsSync(name)) {
    throw new InputError(
      `there is no bot or model file called ${quote(name)}; choose a file, ${anyOf(BOT_NAMES)}`,
    );
  }
  const [{ readInput }, { modelBot, parseModel }] = await Promise.all([
    import('./files.ts'),
    import('../learn/index.ts'),
  ]);
  const model = await readInput(modelPath(name), parseModel);
  return { name: isShipped ? wanted : name, bot: modelBot(model, { int8 }) };
}

/** Where a model is, given a shipped one's name or a path. */
export function modelPath(name: string): string {
  return SHIPPED_MODELS.includes(name.toLowerCase()) ? shipped('models', `${name.toLowerCase()}.json`) : name;
}
