import { InputError, quote } from '../../base/errors.ts';

/** A date in the calendar, with no time zone: `2026-12-31`. Days sort as text. */
export type Day = string;

/** An instant, and the time zone that a person was in. */
export interface Moment {
  /** Milliseconds since 1970 began. */
  readonly time: number;
  /** Minutes ahead of UTC. */
  readonly offset: number;
}

const DAY_MS = 86_400_000;

export function momentNow(): Moment {
  const now = new Date();
  return { time: now.getTime(), offset: 0 - now.getTimezoneOffset() };
}

/** The date where the person was. */
export function dayAt({ time, offset }: Moment): Day {
  return new Date(time + 60_000 * offset).toISOString().slice(0, 10);
}

/** Days since 1970 began. */
export function dayNumber(day: Day): number {
  return Date.parse(day) / DAY_MS;
}

export function addDays(day: Day, days: number): Day {
  return dayAt({ time: (dayNumber(day) + days) * DAY_MS, offset: 0 });
}

/** From 0 for Monday. */
export function weekdayOf(day: Day): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

export function isDay(text: string): boolean {
  // `Date` takes the 30th of February for a day in March.
  return /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(dayNumber(text)) && addDays(text, 0) === text;
}

/** `name` is what the person knows it by, for the message. */
export function parseDay(name: string, text: string): Day {
  if (isDay(text)) return text;
  throw new InputError(`${name} must be a day in the calendar, written like 2026-12-31, not ${quote(text)}`);
}
