import type { BotSource } from '../bots/bots.ts';

/** Tells apart bots that share a name, as "hunter" and "hunter #2". */
export function distinctNames(bots: readonly Pick<BotSource, 'name'>[]): string[] {
  return bots.map(({ name }, index) => {
    const earlier = bots.slice(0, index).filter((other) => other.name === name).length;
    return earlier === 0 ? name : `${name} #${earlier + 1}`;
  });
}
