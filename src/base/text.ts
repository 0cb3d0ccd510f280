import { InputError } from './errors.ts';

/** A person's file as text. Windows tools often save UTF-16, which would otherwise be refused as gibberish. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  if (mark === 0xfffe || mark === 0xfeff) throw new InputError('this file is UTF-16; save it as UTF-8');
  return new TextDecoder().decode(bytes);
}
