import { addDays, type Day } from '../../../play/daily/day.ts';

/** The first of a day's month, or of one so many months on. */
export function monthOf(day: Day, later = 0): Day {
  const first = `${day.slice(0, 8)}01`;
  return later === 0 ? first : monthOf(addDays(first, Math.round(30.44 * later) + 14));
}

export function daysOfMonth(first: Day): Day[] {
  return Array.from({ length: 31 }, (_, index) => addDays(first, index)).filter(
    (day) => monthOf(day) === first,
  );
}

export function formatDay(day: Day, options: Intl.DateTimeFormatOptions): string {
  return new Date(day).toLocaleDateString('en-GB', { ...options, timeZone: 'UTC' });
}
