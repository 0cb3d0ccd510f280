import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { HISTORY_LENGTH, type PastGame, pastGames } from '../../../play/storage/history.ts';
import { outcome } from '../../../play/words.ts';
import { hrefOf } from '../../services/router.ts';
import { storage } from '../../services/storage.ts';
import { FileButton, Icon } from '../../ui/button.tsx';
import { PageHead } from '../../ui/page-head.tsx';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

export function GameList({ onFile }: { onFile: (file: File) => void }): JSX.Element {
  const [games, setGames] = useState<PastGame[]>();
  useEffect(() => void pastGames(storage).then(setGames), []);

  return (
    <div class="sheet narrow">
      <PageHead
        title="Replays"
        about={`Your last ${HISTORY_LENGTH} games stay in this browser. Download one to keep it for good.`}
      >
        <FileButton onFile={onFile}>Open</FileButton>
      </PageHead>
      {games?.length === 0 && (
        <p class="empty">
          No games yet. <a href={hrefOf('play')}>Play one</a>, or drop a replay file here.
        </p>
      )}
      <ul class="game-list">
        {games?.map((game) => (
          <li key={game.time}>
            <a href={hrefOf('replays', `game=${game.time}`)}>
              <Icon name="play" />
              <span class="grow">
                <strong>{RULESETS[game.ruleset].title}</strong>{' '}
                <span class="quiet">{game.result.snakes.map(({ bot }) => bot ?? 'person').join(', ')}</span>
                <br />
                {outcome(game)}
              </span>
              <span class="quiet when">{WHEN.format(game.time)}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
