import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { steeredSeats } from '../../play/lineup.ts';
import { rememberedSetup, withSetup } from '../../play/settings.ts';
import type { Link } from '../../play/setup.ts';
import { readLink } from '../services/links.ts';
import { loadRoster } from '../services/roster.ts';
import { changeSettings, settings } from '../services/store.ts';
import type { PageProps } from '../shell/pages.ts';
import { forgetQuery } from '../shell/router.ts';
import { MatchScreen } from './match.tsx';
import { type PadChoices, seatOfPad } from './pads.ts';
import { SetupScreen } from './setup.tsx';
import './battle.css';

export default function BattlePage({ query }: PageProps): JSX.Element {
  const [choice, setChoice] = useState<Link>(
    () => readLink(query, 'battle') ?? { setup: rememberedSetup(settings.value, 'battle'), seed: null },
  );
  const [padChoices, setPadChoices] = useState<PadChoices>({});
  const [isPlaying, setPlaying] = useState(false);
  useEffect(loadRoster, []);
  const { lineup } = settings.value;
  const seats = steeredSeats(lineup, choice.setup.rules);

  function choose(next: Link): void {
    setChoice(next);
    forgetQuery();
    changeSettings((old) => withSetup(old, next.setup));
  }

  return isPlaying ? (
    <MatchScreen
      choice={choice}
      lineup={lineup}
      seatOfPad={(pad) => seatOfPad(padChoices, seats, pad)}
      onLeave={() => setPlaying(false)}
    />
  ) : (
    <SetupScreen
      choice={choice}
      padChoices={padChoices}
      onChoose={choose}
      onPadChoices={setPadChoices}
      onStart={() => setPlaying(true)}
    />
  );
}
