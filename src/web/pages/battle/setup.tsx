import type { ComponentChildren, JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { LEFT, UP } from '../../../engine/board/direction.ts';
import { generateMap } from '../../../engine/maps/generate.ts';
import { emptyMap, MAX_SNAKES } from '../../../engine/maps/map.ts';
import { CONFIRM_KEYS } from '../../../play/input/keys.ts';
import {
  DEFAULT_LINEUP,
  type Lineup,
  MAX_ROUNDS,
  ROUNDS_TEXT,
  steeredSeats,
  withBotCount,
  withPlayerCount,
} from '../../../play/input/lineup.ts';
import type { Link } from '../../../play/links/link.ts';
import { defaultSetup, type Setup, withRules } from '../../../play/setup.ts';
import { Thumbnail } from '../../board/thumbnail.tsx';
import { connectedPads, pollPads } from '../../services/gamepads.ts';
import { isDialogOpen, useFrames, usePageKeys } from '../../services/hooks.ts';
import { addressOf } from '../../services/links.ts';
import { changeSettings, settings } from '../../services/storage.ts';
import { warnOf } from '../../services/toasts.ts';
import { Button, Segments } from '../../ui/button.tsx';
import { RulesForm } from '../../ui/forms/rules-form.tsx';
import { SeedSetting } from '../../ui/forms/seed-setting.tsx';
import { FieldInput, Setting } from '../../ui/forms/setting.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { type PadChoices, seatOfPad, withPadMoved } from './pads.ts';
import { Seats } from './seats.tsx';

interface SetupScreenProps {
  readonly choice: Link;
  readonly padChoices: PadChoices;
  readonly onChoose: (choice: Link) => void;
  readonly onPadChoices: (choices: PadChoices) => void;
  /** Whether starting goes on with an unfinished match. */
  readonly resumes: boolean;
  readonly onStart: () => void;
  /** Starts with bots in the people's seats too, for this match only. */
  readonly onWatch: () => void;
  readonly children: ComponentChildren;
}

const numbers = (from: number, to: number): { value: number; text: string }[] =>
  Array.from({ length: to - from + 1 }, (_, index) => ({ value: from + index, text: `${from + index}` }));

const ROUNDS_CONTROL = { kind: 'choice', choices: numbers(1, MAX_ROUNDS).map(({ text }) => text) } as const;

export function SetupScreen({
  choice,
  padChoices,
  onChoose,
  onPadChoices,
  onStart,
  onWatch,
  resumes,
  children,
}: SetupScreenProps): JSX.Element {
  const { setup, seed } = choice;
  const { rules } = setup;
  const { lineup } = settings.value;
  const [padCount, setPadCount] = useState(0);
  const [resets, setResets] = useState(0);
  const seats = steeredSeats(lineup, rules);
  const preview = useMemo(
    () =>
      rules.map ??
      (rules.density > 0 ? generateMap(rules.size, rules.density, seed ?? 0) : emptyMap(rules.size)),
    [rules, seed],
  );

  const setSetup = (next: Setup): void => onChoose({ setup: next, seed });
  const setLineup = (next: Lineup): void => changeSettings((old) => ({ ...old, lineup: next }));

  function setPlayers(players: number): void {
    try {
      setSetup(withRules(setup, { players: `${players}` }));
      setLineup(withPlayerCount(lineup, rules.players, players));
    } catch (error) {
      warnOf(error);
    }
  }

  function reset(): void {
    onChoose({ setup: defaultSetup('battle'), seed: null });
    setLineup(DEFAULT_LINEUP);
    setResets(resets + 1);
  }

  usePageKeys(({ code, repeat }) => {
    if (CONFIRM_KEYS.includes(code) && !repeat) onStart();
    return CONFIRM_KEYS.includes(code);
  });
  useFrames(() => {
    setPadCount(connectedPads().length);
    for (const { pad, button } of pollPads()) {
      if (isDialogOpen() || button === 'back') continue;
      if (button === 'confirm' || button === 'pause') onStart();
      else onPadChoices(withPadMoved(padChoices, seats, pad, button === UP || button === LEFT ? -1 : 1));
    }
  });

  return (
    <div class="sheet battle-setup">
      <section class="panel lineup" aria-label="Seats">
        {children}
        <h2>Who plays</h2>
        <div class="row counts">
          <span>Snakes</span>
          <Segments
            label="Snakes"
            options={numbers(1, MAX_SNAKES)}
            value={rules.players}
            onChoose={setPlayers}
          />
        </div>
        <div class="row counts">
          <span>Of which bots</span>
          <Segments
            label="Bots"
            options={numbers(0, rules.players)}
            value={Math.min(lineup.bots.length, rules.players)}
            onChoose={(count) => setLineup(withBotCount(lineup, count))}
          />
        </div>
        <Seats
          lineup={lineup}
          rules={rules}
          padSeats={Array.from({ length: padCount }, (_, pad) => seatOfPad(padChoices, seats, pad))}
          onChange={setLineup}
        />
        <Setting {...ROUNDS_TEXT}>
          {(id) => (
            <FieldInput
              id={id}
              control={ROUNDS_CONTROL}
              text={`${lineup.rounds}`}
              onText={(text) => setLineup({ ...lineup, rounds: +text })}
            />
          )}
        </Setting>
        <div class="row start">
          <Button primary icon="play" onClick={onStart}>
            {resumes ? 'Resume' : 'Start'} <kbd>Enter</kbd>
          </Button>
          <Button icon="eye" onClick={onWatch}>
            Watch bots
          </Button>
          <ShareButton
            makeLink={() => addressOf(choice)}
            promise="Whoever opens this link gets these rules and this map, and keeps their own seats and keys."
          />
          <Button onClick={reset}>Reset</Button>
        </div>
        <Thumbnail map={preview} />
      </section>
      <section key={resets} class="panel" aria-label="Rules">
        <h2>Rules</h2>
        <RulesForm setup={setup} except={['players']} onChange={setSetup} />
        <SeedSetting seed={seed} onChange={(next) => onChoose({ setup, seed: next })} />
      </section>
    </div>
  );
}
