// Module hooks, which let a bot's file work from any folder.
import type { ResolveHook } from 'node:module';

/** Marks a bot's own file, as opposed to whatever that imports. */
const BOT_FILE = /\.js\?bot$/i;

export const resolve: ResolveHook = async (specifier, context, nextResolve) => {
  // The library is this very Serpentry, whether or not one is installed beside the bot.
  const isLibrary = /^serpentry(\/|$)/.test(specifier);
  const resolved = await nextResolve(
    specifier,
    isLibrary ? { ...context, parentURL: import.meta.url } : context,
  );
  // `npm init` declares a folder CommonJS, which says nothing about a bot that is put there.
  return BOT_FILE.test(specifier) ? { ...resolved, format: 'module' } : resolved;
};
