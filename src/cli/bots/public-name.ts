import { basename } from 'node:path';
import { cleanName } from '../../online/limits.ts';
import type { BotSource } from './bots.ts';
import { isAddress } from './http/address.ts';

/** A bot's name in a room. Strangers see it, so it has no folder, and nothing of an address. */
export function publicName({ kind, name }: BotSource): string {
  if (kind !== 'http') return cleanName(basename(name).replace(/\.\w+$/, '')) || 'bot';
  return isAddress(name) ? 'bot' : cleanName(name);
}
