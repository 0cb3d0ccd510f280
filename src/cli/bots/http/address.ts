import { InputError, quote } from '../../../base/errors.ts';

/** `ADDRESS` or `NAME=ADDRESS`. */
const BOT_ADDRESS = /^(?:(.*?)\s*=\s*)??(https?:\/\/.*)$/is;

export function isAddress(text: string): boolean {
  return BOT_ADDRESS.test(text);
}

export function parseAddress(text: string): { name: string; address: string } {
  const [, name, address = ''] = BOT_ADDRESS.exec(text) ?? [];
  if (!URL.canParse(address)) throw new InputError(`${quote(address)} is not a whole address`);
  // A name goes to the other bots and into files, which a password or a key in the query must not.
  return { name: name || address.replace(/(?<=\/\/)[^/]*@|[?#].*/g, ''), address };
}
