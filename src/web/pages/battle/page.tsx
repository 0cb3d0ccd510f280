import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { type Lineup, steeredSeats, withBotCount } from '../../../play/input/lineup.ts';
import type { Link } from '../../../play/links/link.ts';
import { rememberedSetup, withSetup } from '../../../play/storage/settings.ts';
import { readLink } from '../../services/links.ts';
import { loadRoster } from '../../services/roster.ts';
import type { PageProps } from '../../services/router.ts';
import { forgetQuery } from '../../services/router.ts';
import { changeSettings, settings } from '../../services/storage.ts';
import { MatchScreen } from './match.tsx';
import { type PadChoices, seatOfPad } from './pads.ts';
import { SetupScreen } from './setup.tsx';
import './battle.css';

export default function BattlePage({ query }: PageProps): JSX.Element {
  const [choice, setChoice] = useState<Link>(
    () => readLink(query, 'battle') ?? { setup: rememberedSetup(settings.value, 'battle'), seed: null },
  );
  const [padChoices, setPadChoices] = useState<PadChoices>({});
  const [seated, setSeated] = useState<Lineup>();
  useEffect(() => void loadRoster(), []);
  const { lineup } = settings.value;
  const seats = steeredSeats(seated ?? lineup, choice.setup.rules);

  function choose(next: Link): void {
    setChoice(next);
    forgetQuery();
    changeSettings((old) => withSetup(old, next.setup));
  }

  return seated ? (
    <MatchScreen
      choice={choice}
      lineup={seated}
      seatOfPad={(pad) => seatOfPad(padChoices, seats, pad)}
      onLeave={() => setSeated(undefined)}
    />
  ) : (
    <SetupScreen
      choice={choice}
      padChoices={padChoices}
      onChoose={choose}
      onPadChoices={setPadChoices}
      onStart={() => setSeated(lineup)}
      onWatch={() => setSeated(withBotCount(lineup, choice.setup.rules.players))}
    />
  );
}
