/** For what can be done without. A browser that blocks local and session storage throws at the very mention of them. */
export function unlessBlocked<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
