import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Replay } from '../../../engine/replay/replay.ts';
import { replayName } from '../../../play/words.ts';
import { download } from '../../services/files.ts';
import { warnNotLoaded } from '../../services/lazy.ts';
import { Button } from '../../ui/button.tsx';

export function GifButton({ replay }: { replay: Replay }): JSX.Element {
  const [done, setDone] = useState<number>();
  const job = useRef<AbortController>(undefined);
  const cancel = (): void => job.current?.abort();
  useEffect(() => cancel, [replay]);

  async function save(): Promise<void> {
    job.current = new AbortController();
    const { signal } = job.current;
    setDone(0);
    try {
      const gif = await import('../../../views/gif.ts').catch(warnNotLoaded);
      if (!gif) return;
      const bytes = await gif.makeGif(replay, (share) => {
        signal.throwIfAborted();
        setDone(share);
        return new Promise((resolve) => setTimeout(resolve));
      });
      download(`${replayName(replay)}.gif`, bytes, 'image/gif');
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      setDone(undefined);
    }
  }

  return (
    <Button onClick={done === undefined ? save : cancel}>
      {done === undefined ? 'GIF' : `Cancel (${Math.round(done * 100)}%)`}
    </Button>
  );
}
