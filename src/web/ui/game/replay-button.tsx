import type { JSX } from 'preact';
import { goTo } from '../../services/router.ts';
import { Button } from '../button.tsx';

/** `name` is the game's in the history, which it has once it is stored. */
export function ReplayButton({ name }: { name: string | undefined }): JSX.Element {
  return (
    <Button compact icon="film" disabled={!name} onClick={() => goTo('replays', `game=${name}`)}>
      Replay
    </Button>
  );
}
