// Module hooks, which let a bot's file work from any folder.
import type { ResolveFnOutput, ResolveHookContext } from 'node:module';

/** Marks a bot's own file, as opposed to whatever that imports. */
const BOT_FILE = /\.js\?bot$/i;

type Resolved = ResolveFnOutput | Promise<ResolveFnOutput>;

/** It answers at once or with a promise, as `nextResolve` does, and so suits both of Node's kinds of hook. */
export function resolve(
  specifier: string,
  context: ResolveHookContext,
  nextResolve: (specifier: string, context: ResolveHookContext) => Resolved,
): Resolved {
  // The library is this very Serpentry, whether or not one is installed beside the bot.
  const isLibrary = /^serpentry(\/|$)/.test(specifier);
  const resolved = nextResolve(specifier, isLibrary ? { ...context, parentURL: import.meta.url } : context);
  if (!BOT_FILE.test(specifier)) return resolved;
  // `npm init` declares a folder CommonJS, which says nothing about a bot that is put there.
  const asModule = (found: ResolveFnOutput): ResolveFnOutput => ({ ...found, format: 'module' });
  return resolved instanceof Promise ? resolved.then(asModule) : asModule(resolved);
}
