import type { JSX } from 'preact';
import type { UnfinishedGame } from '../../../play/storage/unfinished.ts';
import { Button } from '../../ui/button.tsx';

interface UnfinishedMatchesProps {
  readonly games: readonly UnfinishedGame[];
  readonly onResume: (game: UnfinishedGame) => void;
  readonly onDiscard: (game: UnfinishedGame) => void;
}

/** Older ones come up as these are finished or discarded. */
const SHOWN = 2;

export function UnfinishedMatches({ games, onResume, onDiscard }: UnfinishedMatchesProps): JSX.Element {
  return (
    <>
      {games.slice(0, SHOWN).map((game) => (
        <p key={game.id} class="notice row">
          <span class="grow">Unfinished: {game.summary}</span>
          <Button onClick={() => onResume(game)}>Resume</Button>
          <Button onClick={() => onDiscard(game)}>Discard</Button>
        </p>
      ))}
    </>
  );
}
