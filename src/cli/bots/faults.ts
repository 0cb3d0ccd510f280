import { basename } from 'node:path';
import { inspect } from 'node:util';

/** The steps of one game in which a bot went straight on because it threw or answered nonsense. */
export interface Faults {
  readonly count: number;
  /** The first of them, counting from 1, and what went wrong in it. */
  readonly step: number;
  readonly error: string;
}

const LONGEST = 200;

export function describeValue(value: unknown): string {
  if (value instanceof Promise) return 'a promise';
  return inspect(value, { depth: 0, breakLength: Infinity, compact: true }).slice(0, LONGEST);
}

/** An error on one line, with the nearest place in its stack that is a person's own code. */
export function describeThrown(thrown: unknown): string {
  if (!(thrown instanceof Error)) return `it threw ${describeValue(thrown)}`;
  const library = new URL('.', import.meta.url).href;
  const places = [...(thrown.stack ?? '').matchAll(/(file:\S+?)(?:\?bot)?:(\d+)/g)];
  const own = places.find(([, file]) => !file.startsWith(library));
  const [message] = `${thrown}`.replace('?bot', '').slice(0, LONGEST).split('\n');
  return own ? `${message} (${decodeURIComponent(basename(own[1]))}:${own[2]})` : message;
}
