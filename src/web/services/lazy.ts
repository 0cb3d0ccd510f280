import { useEffect, useState } from 'preact/hooks';
import { warn } from './toasts.ts';

/** For a script that could not be fetched, as when the server has stopped or has been updated since. */
export function warnNotLoaded(): undefined {
  warn('Part of the page could not be loaded. Check the connection, then reload.');
}

/** A script that is fetched only once it is wanted. Undefined until it has come. */
export function useLazy<T>(load: () => Promise<T>, isWanted = true): T | undefined {
  const [loaded, setLoaded] = useState<T>();
  useEffect(() => {
    if (isWanted) load().then(setLoaded, warnNotLoaded);
  }, [load, isWanted]);
  return isWanted ? loaded : undefined;
}
