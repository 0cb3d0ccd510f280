// For a server whose bots think on other threads.

/** Called on such a thread, where a bot that exits would take the other games along. */
export function forbidExit(): void {
  process.exit = () => {
    throw new Error('it tried to exit');
  };
}

/** Undefined if the work takes longer. It is not stopped. */
export function withTimeout<T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, milliseconds, undefined);
    void work.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}
