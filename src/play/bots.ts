import { greedy } from '../bots/greedy.ts';
import { slime } from '../bots/slime.ts';
import { anyOf, InputError, quote } from '../engine/errors.ts';
import type { Bot } from '../engine/player.ts';

interface NamedBot {
  readonly bot: Bot;
  /** How hard an opponent it is in battle. */
  readonly level: string;
}

export const BOTS = {
  greedy: { bot: greedy, level: 'easy' },
  slime: { bot: slime, level: 'normal' },
} as const satisfies Record<string, NamedBot>;

export type BotName = keyof typeof BOTS;

export const BOT_NAMES = Object.keys(BOTS) as BotName[];

/** Reads a bot's name, or its level. */
export function parseBotName(text: string): BotName {
  const wanted = text.trim().toLowerCase();
  const name = BOT_NAMES.find((candidate) => candidate === wanted || BOTS[candidate].level === wanted);
  if (!name) throw new InputError(`there is no bot called ${quote(text)}; choose ${anyOf(BOT_NAMES)}`);
  return name;
}
