import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { battleOptions, type Lineup, withBotCount } from '../../../play/input/lineup.ts';
import { type Link, makeLink } from '../../../play/links/link.ts';
import { withSetup } from '../../../play/storage/settings.ts';
import type { UnfinishedGame } from '../../../play/storage/unfinished.ts';
import { readLink, rememberedChoice } from '../../services/links.ts';
import { isTouchScreen } from '../../services/media.ts';
import { loadRoster, roster } from '../../services/roster.ts';
import { forgetQuery, type PageProps } from '../../services/router.ts';
import { changeSettings, settings } from '../../services/storage.ts';
import { discardUnfinished, lastChoice, rememberChoice, unfinishedGames } from '../../services/unfinished.ts';
import { PageMatch } from '../../ui/game/page-match.ts';
import { MatchScreen } from './match.tsx';
import type { PadChoices } from './pads.ts';
import { SetupScreen } from './setup.tsx';
import { UnfinishedMatches } from './unfinished.tsx';
import './battle.css';

/** All that makes one match differ from another. */
function queryOf(choice: Link, { bots, rounds }: Lineup): string {
  return `${makeLink(choice)}#${JSON.stringify([bots.slice(0, choice.setup.rules.players), rounds])}`;
}

export default function BattlePage({ query }: PageProps): JSX.Element | null {
  const [choice, setChoice] = useState(
    () => readLink(query || (lastChoice('battle') ?? ''), 'battle') ?? rememberedChoice('battle'),
  );
  const [padChoices, setPadChoices] = useState<PadChoices>({});
  const [unfinished, setUnfinished] = useState(() => unfinishedGames('battle'));
  // A link to another game leads to its set-up, where the unfinished match is still offered.
  const [wasOpen] = useState(() =>
    unfinished.find((saved) => saved.isOpen && (!query || saved.query.startsWith(`${makeLink(choice)}#`))),
  );
  const [game, setGame] = useState<PageMatch | 'resuming' | undefined>(wasOpen && 'resuming');
  // The remembered bots were chosen for other rules. A link leaves a seat for the person, and on a phone only one.
  const [savesSeat, setSavesSeat] = useState(Boolean(query || lastChoice('battle')));
  const remembered = settings.value.lineup;
  const mostBots = choice.setup.rules.players - 1;
  const bots = isTouchScreen.value ? mostBots : Math.min(remembered.bots.length, mostBots);
  const lineup = savesSeat ? withBotCount(remembered, bots) : remembered;

  useEffect(() => void loadRoster().then(() => wasOpen && start(lineup, wasOpen)), []);
  useLayoutEffect(() => {
    const link = makeLink(choice);
    rememberChoice('battle', link === makeLink(rememberedChoice('battle')) ? '' : link);
  }, [choice]);

  function choose(next: Link): void {
    setChoice(next);
    forgetQuery();
    changeSettings((old) => withSetup(old, next.setup));
  }

  function seat(next: Lineup): void {
    setSavesSeat(false);
    changeSettings((old) => ({ ...old, lineup: next }));
  }

  function start(seated: Lineup, saved?: UnfinishedGame): void {
    const options = battleOptions(choice.setup, seated, roster.value, choice.seed);
    setGame(new PageMatch({ ...options, page: 'battle', query: queryOf(choice, seated) }, saved));
  }

  function leave(left: PageMatch): void {
    left.isOpen = false;
    left.save();
    setUnfinished(unfinishedGames('battle'));
    setGame(undefined);
  }

  function discard(saved: UnfinishedGame): void {
    discardUnfinished(saved);
    setUnfinished(unfinished.filter((other) => other !== saved));
  }

  if (game === 'resuming') return null;
  if (game) return <MatchScreen game={game} padChoices={padChoices} onLeave={() => leave(game)} />;
  const same = unfinished.find((saved) => saved.query === queryOf(choice, lineup));
  return (
    <SetupScreen
      choice={choice}
      lineup={lineup}
      onLineup={seat}
      padChoices={padChoices}
      onChoose={choose}
      onPadChoices={setPadChoices}
      resumes={same !== undefined}
      onStart={() => start(lineup, same)}
      onWatch={() => start(withBotCount(lineup, choice.setup.rules.players))}
    >
      <UnfinishedMatches games={unfinished} onResume={(saved) => start(lineup, saved)} onDiscard={discard} />
    </SetupScreen>
  );
}
