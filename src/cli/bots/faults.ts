import { basename } from 'node:path';
import { inspect } from 'node:util';

/** The steps of one game in which a bot went on as before because it threw, was late or answered nonsense. */
export interface Faults {
  readonly count: number;
  /** The first of them, counting from 1, and what went wrong in it. */
  readonly step: number;
  readonly error: string;
  /** How often each thing went wrong, for the first few kinds, where there was more than one. */
  readonly kinds?: Readonly<Record<string, number>>;
}

const MAX_KINDS = 8;

export function withFault(faults: Faults | undefined, step: number, error: string): Faults {
  return addFaults(faults, { step, error, count: 1 });
}

export function addFaults(earlier: Faults | undefined, later: Faults): Faults {
  if (!earlier) return later;
  const kinds = new Map(kindsOf(earlier));
  for (const [error, count] of kindsOf(later)) {
    if (kinds.has(error) || kinds.size < MAX_KINDS) kinds.set(error, (kinds.get(error) ?? 0) + count);
  }
  const sum = { ...earlier, count: earlier.count + later.count };
  return kinds.size > 1 ? { ...sum, kinds: Object.fromEntries(kinds) } : sum;
}

function kindsOf({ kinds, error, count }: Faults): [error: string, count: number][] {
  return kinds ? Object.entries(kinds) : [[error, count]];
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
  // Not the error's own text, in which some versions of Node put a code.
  const [message] = Error.prototype.toString.call(thrown).replace('?bot', '').slice(0, LONGEST).split('\n');
  return own ? `${message} (${decodeURIComponent(basename(own[1]))}:${own[2]})` : message;
}
