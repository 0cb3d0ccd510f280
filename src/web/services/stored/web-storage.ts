import { StorageError } from '../../../play/storage/storage.ts';
import { storage } from '../storage.ts';

const CHOICE_PREFIX = 'serpentry-choice-';

/** A browser that blocks local and session storage throws at the very mention of them. */
export function unlessBlocked<T>(work: () => T, onBlocked?: (error: unknown) => void): T | undefined {
  try {
    return work();
  } catch (error) {
    onBlocked?.(error);
    return undefined;
  }
}

export function reportBlocked(error: unknown): void {
  storage.report(new StorageError(error));
}

/** What was last chosen on a page in this tab, as a query. Empty for the person's remembered rules. */
export function lastChoice(page: string): string | undefined {
  return unlessBlocked(() => sessionStorage.getItem(CHOICE_PREFIX + page), reportBlocked) ?? undefined;
}

export function rememberChoice(page: string, query: string): void {
  unlessBlocked(() => sessionStorage.setItem(CHOICE_PREFIX + page, query), reportBlocked);
}
