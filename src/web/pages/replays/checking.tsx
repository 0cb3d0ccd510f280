import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { within } from '../../../base/errors.ts';
import type { ReplayCheck } from '../../../engine/replay/check.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { timeLimit } from '../../../play/match/clock.ts';
import { warnOf } from '../../services/toasts.ts';
import { Button } from '../../ui/button.tsx';

/** How long the page goes without drawing or hearing a press. */
const SLICE_MS = 40;

interface CheckingProps {
  /** What to call the replay in a message. */
  readonly name: string;
  readonly check: ReplayCheck;
  /** Hears undefined if the replay turns out to be damaged. */
  readonly onDone: (replay: Replay | undefined) => void;
  readonly onCancel: () => void;
}

/** Plays a replay through in slices. One that takes more than the first shows its progress. */
export function Checking({ name, check, onDone, onCancel }: CheckingProps): JSX.Element | null {
  const [share, setShare] = useState<number>();

  useEffect(() => {
    let timer = setTimeout(function slice() {
      const hasTime = timeLimit(SLICE_MS);
      try {
        do {
          const replay = within(name, () => check.playSlice());
          if (replay) return onDone(replay);
        } while (hasTime());
        setShare(check.progress);
        timer = setTimeout(slice);
      } catch (error) {
        onDone(undefined);
        warnOf(error);
      }
    });
    return () => clearTimeout(timer);
  }, [check]);

  if (share === undefined) return null;
  return (
    <div class="sheet narrow">
      <h2>Checking a long replay</h2>
      <p class="quiet">Its {check.steps.toLocaleString('en')} steps are played once before it opens.</p>
      <div class="row">
        <progress class="grow" aria-label="Steps checked" value={share} />
        <Button onClick={onCancel}>Cancel</Button>
      </div>
    </div>
  );
}
