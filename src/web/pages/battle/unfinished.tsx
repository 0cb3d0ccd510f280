import type { JSX } from 'preact';
import { BATTLE_RULESET_NAMES, RULESETS } from '../../../engine/rules/rulesets.ts';
import type { UnfinishedGame } from '../../../play/storage/unfinished.ts';
import { Button } from '../../ui/button.tsx';

interface UnfinishedMatchesProps {
  readonly games: readonly UnfinishedGame[];
  readonly onResume: (game: UnfinishedGame) => void;
  readonly onDiscard: (game: UnfinishedGame) => void;
}

/** Older ones come up as these are finished or discarded. */
const SHOWN = 2;

/** A battle needs no naming on its own page. */
function titleOf({ query }: UnfinishedGame): string {
  const named = new URLSearchParams(query.split('#')[0]).get('ruleset');
  const ruleset = BATTLE_RULESET_NAMES.find((name) => name === named && name !== 'battle');
  return ruleset ? ` ${RULESETS[ruleset].title}` : '';
}

export function UnfinishedMatches({ games, onResume, onDiscard }: UnfinishedMatchesProps): JSX.Element {
  return (
    <>
      {games.slice(0, SHOWN).map((game) => (
        <p key={game.id} class="notice row">
          <span class="grow">
            Unfinished{titleOf(game)}: {game.summary}
          </span>
          <Button onClick={() => onResume(game)}>Resume</Button>
          <Button onClick={() => onDiscard(game)}>Discard</Button>
        </p>
      ))}
    </>
  );
}
