import { type Day, dayAt, type Moment } from './day.ts';

/** When a day's game was first begun on that very day. */
export interface Visit extends Moment {
  /** The day of the visit before it on that device, whatever its clock said. */
  readonly previous: Day | null;
}

export interface DayRecord {
  /** Of the games that were played to their end. */
  readonly best: number | null;
  readonly visit: Visit | null;
}

/** A streak is worked out from this and never stored, so no clock can wipe it. */
export interface Progress {
  readonly days: Readonly<Record<Day, DayRecord>>;
  readonly lastVisited: Day | null;
}

/** Every day of either, with its better score and its earlier visit. */
export function mergeProgress(own: Progress, other: Progress): Progress {
  const days = { ...own.days };
  for (const [day, record] of Object.entries(other.days)) {
    const { best, visit } = days[day] ?? record;
    days[day] = {
      best: (record.best ?? -1) > (best ?? -1) ? record.best : best,
      visit: (record.visit?.time ?? Infinity) < (visit?.time ?? Infinity) ? record.visit : visit,
    };
  }
  return { days, lastVisited: own.lastVisited ?? other.lastVisited };
}

/** After a day's game is begun. It counts for the streak if that is on its day, whenever it ends. */
export function withStart(progress: Progress, day: Day, moment: Moment): Progress {
  const { days, lastVisited } = progress;
  if (dayAt(moment) !== day || days[day]?.visit) return progress;
  const record = { best: days[day]?.best ?? null, visit: { ...moment, previous: lastVisited } };
  return { days: { ...days, [day]: record }, lastVisited: day };
}

export function withScore(progress: Progress, day: Day, score: number): Progress {
  return mergeProgress(progress, { days: { [day]: { best: score, visit: null } }, lastVisited: null });
}

export function bestOn({ days }: Progress, day: Day): number | null {
  return days[day]?.best ?? null;
}
