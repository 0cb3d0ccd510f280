import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { RULESETS } from '../../../engine/rules/rulesets.ts';
import { HISTORY_LENGTH, type PastGame } from '../../../play/storage/history.ts';
import { outcome } from '../../../play/words.ts';
import { hrefOf } from '../../services/router.ts';
import { stored } from '../../services/storage.ts';
import { gameHistory } from '../../services/stored/history.ts';
import { FileButton, Icon } from '../../ui/button.tsx';
import { PageHead } from '../../ui/page-head.tsx';
import { usePlayedResults } from './played-results.ts';

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

const pastGames = stored<PastGame[] | undefined>(/^(replay|watched)-/, undefined, () => gameHistory.list());

export function GameList({ onFile }: { onFile: (file: File) => void }): JSX.Element {
  const games = pastGames.value;
  const results = usePlayedResults(games);
  useEffect(() => void pastGames.refresh(), []);

  return (
    <div class="sheet narrow">
      <PageHead
        title="Replays"
        about={`Your last ${HISTORY_LENGTH} games stay in this browser, and as many of the bots’. Download one to keep it for good.`}
      >
        <FileButton accept=".json,.jsonl,.ndjson,.log,.txt" onFile={onFile}>
          Open
        </FileButton>
      </PageHead>
      {games?.length === 0 && (
        <p class="empty">
          No games yet. <a href={hrefOf('play')}>Play one</a>, or drop a replay or a Battlesnake log here.
        </p>
      )}
      <ul class="game-list">
        {games?.map(({ name, value: game, isStored }) => (
          <li key={name}>
            <a href={hrefOf('replays', `game=${name}`)}>
              <Icon name="play" />
              <span class="grow">
                <strong>{RULESETS[game.ruleset].title}</strong>{' '}
                <span class="quiet">{game.result.snakes.map(({ bot }) => bot ?? 'person').join(', ')}</span>
                <br />
                {outcome({ ...game, result: results.get(name) ?? game.result })}
              </span>
              <span class="quiet when">{isStored ? WHEN.format(+name) : 'Not stored'}</span>
            </a>
          </li>
        ))}
      </ul>
    </div>
  );
}
