import type { JSX } from 'preact';
import { useEffect, useMemo, useState } from 'preact/hooks';
import { changedRules } from '../../../engine/rules/parse.ts';
import { RULESETS, SOLO_RULESET_NAMES } from '../../../engine/rules/rulesets.ts';
import { DEFAULT_BOT, type NamedBot } from '../../../play/bots.ts';
import { keymapFor } from '../../../play/input/keys.ts';
import type { Link } from '../../../play/links/link.ts';
import { Match, type MatchListener } from '../../../play/match/match.ts';
import { Pace } from '../../../play/match/pace.ts';
import { seatsFor } from '../../../play/match/seats.ts';
import { saveReplay } from '../../../play/storage/history.ts';
import { rememberedSetup, withSetup } from '../../../play/storage/settings.ts';
import { useFrames } from '../../services/hooks.ts';
import { addressOf, readLink, splitWatch } from '../../services/links.ts';
import { botNamed, loadRoster } from '../../services/roster.ts';
import type { PageProps } from '../../services/router.ts';
import { forgetQuery } from '../../services/router.ts';
import { useBestScores } from '../../services/scores.ts';
import { playStep } from '../../services/sound.ts';
import { changeSettings, settings, storage } from '../../services/storage.ts';
import { warn } from '../../services/toasts.ts';
import { Button, Segments } from '../../ui/button.tsx';
import { BotSelect } from '../../ui/forms/bot-select.tsx';
import { Figure, SoloFigures } from '../../ui/game/hud.tsx';
import { MatchStage } from '../../ui/game/match-stage.tsx';
import { ShareButton } from '../../ui/share.tsx';
import { KeysDialog } from './keys-dialog.tsx';
import { type Ending, Overlay } from './overlay.tsx';
import { RulesDialog } from './rules-dialog.tsx';

const RULESET_OPTIONS = SOLO_RULESET_NAMES.map((value) => ({
  value,
  text: RULESETS[value].title,
  title: RULESETS[value].summary,
}));

export default function PlayPage({ query }: PageProps): JSX.Element {
  const { watch, game } = splitWatch(query);
  const [choice, setChoice] = useState<Link>(
    () =>
      readLink(game, 'solo') ?? {
        setup: rememberedSetup(settings.value, settings.value.ruleset),
        seed: null,
      },
  );
  const [bot, setBot] = useState<NamedBot>();
  const [pace] = useState(() => new Pace());
  const scores = useBestScores();
  const [ending, setEnding] = useState<Ending>();
  const [dialog, setDialog] = useState<'rules' | 'keys'>();
  const { setup, seed } = choice;
  const { soloKeys } = settings.value;

  const match = useMemo(() => {
    const listener: MatchListener = {
      stepped: playStep,
      ended(replay) {
        const time = Date.now();
        setEnding({ replay, time, isNewBest: scores.enter(setup, replay) });
        void saveReplay(storage, replay, time);
      },
    };
    return new Match({ setup, seed, pace, seats: seatsFor(setup.rules, bot && [bot]) }, listener);
  }, [setup, seed, bot, scores, pace]);
  const keymap = useMemo(() => keymapFor(soloKeys, 0), [soloKeys]);
  useEffect(() => void loadRoster().then(() => watch && watchNamed(watch)), [watch]);
  // A bot has no hands to get ready.
  useFrames(() => match.isWatched && match.phase === 'ready' && !dialog && match.resume());

  function choose(next: Link): void {
    setChoice(next);
    forgetQuery();
    if (next.setup !== setup) changeSettings((old) => withSetup(old, next.setup));
  }

  function watchNamed(name: string): void {
    const found = botNamed(name);
    if (found) setBot(found);
    else warn(`There is no bot or model called “${name}” in this browser.`);
  }

  function choosePlayer(name: string): void {
    setBot(botNamed(name));
    if (watch) forgetQuery();
  }

  const changes = changedRules(setup.ruleset, setup.rules).length + (setup.rules.map ? 1 : 0);
  const close = (): void => setDialog(undefined);
  return (
    <div class="screen">
      <div class="toolbar">
        <Segments
          label="Ruleset"
          options={RULESET_OPTIONS}
          value={setup.ruleset}
          onChoose={(ruleset) => choose({ setup: rememberedSetup(settings.value, ruleset), seed: null })}
        />
        <BotSelect
          label="Player"
          value={bot?.name ?? ''}
          textOf={({ name }) => `Watch ${name}`}
          onChoose={choosePlayer}
        >
          <option value="">You play</option>
        </BotSelect>
        <div class="row">
          <Button compact icon="rules" onClick={() => setDialog('rules')}>
            Rules{changes > 0 && ` (${changes})`}
          </Button>
          <Button compact icon="keys" onClick={() => setDialog('keys')}>
            Keys
          </Button>
          <ShareButton
            makeLink={() => addressOf({ setup, seed: match.round.seed })}
            promise="Whoever opens this link gets this very game: the same rules, and the same seed for the food."
          />
        </div>
      </div>
      <MatchStage
        match={match}
        keymap={keymap}
        touchSeat={bot ? undefined : 0}
        seatOfPad={() => 0}
        hud={
          <>
            <SoloFigures match={match} />
            <Figure label="Best">{scores.bestUnder(setup)}</Figure>
          </>
        }
        overlay={
          <Overlay
            match={match}
            ending={ending}
            onWatch={() => setBot(DEFAULT_BOT)}
            onUnpin={seed === null ? undefined : () => choose({ setup, seed: null })}
          />
        }
      />
      {dialog === 'rules' && <RulesDialog choice={choice} onChange={choose} onClose={close} />}
      {dialog === 'keys' && <KeysDialog onClose={close} />}
    </div>
  );
}
