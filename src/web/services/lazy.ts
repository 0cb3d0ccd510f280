import { useEffect, useState } from 'preact/hooks';
import { warn } from './toasts.ts';

/** A script that is fetched only once it is wanted. Undefined until it has come. */
export function useLazy<T>(load: () => Promise<T>, isWanted = true): T | undefined {
  const [loaded, setLoaded] = useState<T>();
  useEffect(() => {
    if (isWanted)
      load().then(setLoaded, () =>
        warn('Part of the page could not be loaded. Check the connection, then reload.'),
      );
  }, [load, isWanted]);
  return isWanted ? loaded : undefined;
}
