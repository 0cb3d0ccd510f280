import { InputError } from '../../../base/errors.ts';
import { realClock } from '../../../play/match/clock.ts';
import { RateLimit, type TokenBucket } from '../rate-limit.ts';

/** Milliseconds of work that one address may cause, in all of the rooms that it has opened. */
export interface Budgets {
  /** Thinking, on the threads that bots share. */
  bots(): TokenBucket;
  /** Checking rules and making boards, on the thread that plays every room's steps. */
  boards(): TokenBucket;
}

export function budgetsByAddress(): (address: string) => Budgets {
  const bots = new RateLimit({ burst: 1000, perSecond: 250 });
  const boards = new RateLimit({ burst: 500, perSecond: 20 });
  return (address) => ({ bots: () => bots.of(address), boards: () => boards.of(address) });
}

/** Does work and pays for its time. Throws an `InputError` while the budget is spent. */
export function charged<T>(budget: TokenBucket, work: () => T): T {
  if (budget.tokens <= 0) throw new InputError('That is too many changes at once. Wait a few seconds');
  const began = realClock();
  try {
    return work();
  } finally {
    budget.spend(realClock() - began);
  }
}
