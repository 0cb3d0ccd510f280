import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import { changedRules } from '../../../engine/rules/parse.ts';
import { RULESETS, SOLO_RULESET_NAMES } from '../../../engine/rules/rulesets.ts';
import { DEFAULT_BOT, type NamedBot } from '../../../play/bots.ts';
import { keymapFor } from '../../../play/input/keys.ts';
import type { Link } from '../../../play/links/link.ts';
import { Pace } from '../../../play/match/pace.ts';
import { Round, type RoundListener } from '../../../play/match/round.ts';
import { freshSeed } from '../../../play/setup.ts';
import { saveReplay } from '../../../play/storage/history.ts';
import { rememberedSetup, withSetup } from '../../../play/storage/settings.ts';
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
import { RoundStage } from '../../ui/game/round-stage.tsx';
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
  const [attempt, setAttempt] = useState(0);
  const scores = useBestScores();
  const [ending, setEnding] = useState<Ending>();
  const [dialog, setDialog] = useState<'rules' | 'keys'>();
  const { setup, seed } = choice;
  const { soloKeys } = settings.value;

  const round = useMemo(() => {
    const listener: RoundListener = {
      stepped: playStep,
      ended(replay) {
        const time = Date.now();
        setEnding({ replay, time, isNewBest: scores.enter(setup, replay) });
        void saveReplay(storage, replay, time);
      },
      dismissed: () => setAttempt(attempt + 1),
    };
    return new Round(setup, seed ?? freshSeed(), bot ? [bot] : [], listener, pace);
  }, [setup, seed, bot, attempt, scores, pace]);
  const keymap = useMemo(() => keymapFor(soloKeys, 0), [soloKeys]);
  useEffect(() => void loadRoster().then(() => watch && watchNamed(watch)), [watch]);
  useLayoutEffect(() => {
    // A bot has no hands to get ready.
    if (round.isWatched && round.phase === 'ready' && !dialog) round.confirm();
  }, [round, dialog]);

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
            makeLink={() => addressOf({ setup, seed: round.game.seed })}
            promise="Whoever opens this link gets this very game: the same rules, and the same seed for the food."
          />
        </div>
      </div>
      <RoundStage
        round={round}
        keymap={keymap}
        touchSeat={bot ? undefined : 0}
        seatOfPad={() => 0}
        hud={() => (
          <>
            <SoloFigures position={round.position} />
            <Figure label="Best">{scores.bestUnder(setup)}</Figure>
          </>
        )}
        overlay={() => (
          <Overlay
            round={round}
            ending={ending}
            onAgain={() => setAttempt(attempt + 1)}
            onWatch={() => setBot(DEFAULT_BOT)}
            onUnpin={seed === null ? undefined : () => choose({ setup, seed: null })}
          />
        )}
      />
      {dialog === 'rules' && <RulesDialog choice={choice} onChange={choose} onClose={close} />}
      {dialog === 'keys' && <KeysDialog onClose={close} />}
    </div>
  );
}
