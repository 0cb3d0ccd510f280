import * as v from 'valibot';
import { InputError, quote } from './errors.ts';

/** No larger file is read, unless its kind has a limit of its own. */
export const MAX_FILE_MEGABYTES = 32;

/** A kind of versioned JSON: `{"format": "serpentry-<noun>", "version": 1, …}`. */
export interface DocumentFormat<T> {
  readonly noun: string;
  readonly version: number;
  readonly schema: v.GenericSchema<unknown, T>;
}

const Envelope = v.object({ format: v.string(), version: v.optional(v.unknown()) });

export function checkFileSize(bytes: number, megabytes = MAX_FILE_MEGABYTES): void {
  if (bytes > megabytes * 2 ** 20) {
    throw new InputError(`this file is over ${megabytes} MB, the most that Serpentry reads`);
  }
}

/** Reads a document, telling a foreign, a newer and a damaged one apart. */
export function parseDocument<T>({ noun, version, schema }: DocumentFormat<T>, text: string): T {
  const tag = `serpentry-${noun}`;
  let json: unknown;
  try {
    json = JSON.parse(text.trim());
  } catch (error) {
    if (text.includes(`"${tag}"`))
      throw damaged(noun, `its JSON is broken or cut short (${(error as Error).message})`);
    throw new InputError(
      `this is not a Serpentry ${noun}: ${text.trim() ? 'it is not JSON' : 'it is empty'}`,
    );
  }

  if (!v.is(Envelope, json)) throw new InputError(`this is not a Serpentry ${noun}: it has no "format"`);
  if (json.format !== tag) {
    throw new InputError(`this is not a Serpentry ${noun}: its format is ${quote(json.format)}`);
  }
  if (typeof json.version === 'number' && json.version > version) {
    throw new InputError(
      `this ${noun} is version ${json.version}, from a newer Serpentry; update to open it`,
    );
  }
  if (json.version !== version) throw damaged(noun, '"version" is missing or wrong');

  const { success, output, issues } = v.safeParse(schema, json, { abortEarly: true });
  if (success) return output;
  const fault = issues[0].input === undefined ? 'is missing' : 'has a wrong value';
  throw damaged(noun, `${quote(v.getDotPath(issues[0]) ?? '')} ${fault}`);
}

export function makeDocument<T extends object>({ noun, version }: DocumentFormat<T>, content: T): string {
  const json = JSON.stringify({ format: `serpentry-${noun}`, version, ...content }, null, 2);
  // A list of numbers reads better on one line.
  return `${json.replace(/\[\n[-+\de.,\s]+\]/g, (list) => list.replace(/\s/g, ''))}\n`;
}

export function damaged(noun: string, reason: string): InputError {
  return new InputError(`this ${noun} is damaged: ${reason}`);
}
