import { InputError } from '../../../base/errors.ts';
import { BOT_NAMES } from '../../../play/bots.ts';
import { slimeOf } from '../../../play/match/bot-insights.ts';
import { realClock } from '../../../play/match/clock.ts';
import {
  DEFAULT_LINEUP,
  describeKeys,
  keysOf,
  type Lineup,
  personSeats,
} from '../../../play/match/lineup.ts';
import { Match } from '../../../play/match/match.ts';
import { rememberedSetup, SETTINGS, type Settings, withSetup } from '../../../play/storage/settings.ts';
import { SEAT_NAMES, tally } from '../../../play/words.ts';
import { loadBots } from '../../bots/bots.ts';
import { shippedMaps } from '../../files/maps.ts';
import { openStorage } from '../../files/storage.ts';
import { ruleTextsOf } from '../../flags.ts';
import { setupFrom } from '../../setup.ts';
import { drawGame, gameExtent, hint, paceHints } from '../../terminal/game-screen.ts';
import { Menu } from '../../terminal/menu.ts';
import type { Span } from '../../terminal/screen.ts';
import { type Scene, Terminal } from '../../terminal/terminal.ts';
import { type Battle, battleRows } from './battle-rows.ts';
import type { PlayFlags } from './flags.ts';
import { recordTo } from './recording.ts';

/** `serpentry play battle`: the set-up screen and matches, in turn. Flags that describe a game skip to it. */
export async function playBattle(flags: PlayFlags): Promise<void> {
  const isDescribed = Object.keys(ruleTextsOf(flags)).length > 0 || flags.bots || flags.map !== undefined;
  const described = isDescribed ? await describedBattle(flags) : undefined;
  const terminal = new Terminal('to play without one, use "serpentry run battle"');
  const named = await loadBots(described?.bots ?? [], flags, terminal.tell);
  const usual = await loadBots(BOT_NAMES, flags);
  const roster = [...usual, ...named.filter(({ name }) => !BOT_NAMES.includes(name))];
  const record = recordTo(flags.record, terminal.tell);
  const storage = openStorage(terminal.tell);
  const [settings, maps] = await Promise.all([storage.load(SETTINGS), shippedMaps()]);
  const { lineup, showsSlime } = settings;
  let battle: Battle = {
    setup: described?.setup ?? rememberedSetup(settings, 'battle'),
    lineup: {
      ...lineup,
      bots: described ? named.map(({ name }) => name) : lineup.bots,
      rounds: flags.rounds ?? lineup.rounds,
    },
    showsSlime,
  };

  function change(next: Battle): void {
    // Rules that came from flags are remembered only if they are then changed here.
    const { setup, ...rest } = next;
    const isNewSetup = setup !== battle.setup;
    battle = next;
    void storage.update(
      SETTINGS,
      (old): Settings => ({ ...(isNewSetup ? withSetup(old, setup) : old), ...rest }),
    );
  }

  function start(): void {
    const match = new Match(battle.setup, battle.lineup, roster, flags.seed ?? null, { ended: record });
    const keepUnfinished = (): void => {
      if (match.round.isUnfinished) record(match.round.replay);
    };
    const leave = (): void => {
      keepUnfinished();
      terminal.show(menu);
    };
    terminal.show({ ...matchScene(match, battle.showsSlime, leave), interrupt: keepUnfinished });
  }

  const menu = new Menu('Battle', () => battleRows(battle, maps, roster, { change, start }), {
    start,
    leave: () => terminal.close(),
  });
  if (described) start();
  else terminal.show(menu);
  await terminal.run();
}

async function describedBattle(flags: PlayFlags): Promise<Pick<Battle, 'setup'> & Pick<Lineup, 'bots'>> {
  const setup = await setupFrom('battle', flags, { players: String(Math.max(2, flags.bots?.length ?? 0)) });
  const { players } = setup.rules;
  const bots = flags.bots ?? DEFAULT_LINEUP.bots.slice(0, players - 1);
  if (bots.length > players)
    throw new InputError(`--bots names ${bots.length} bots, but --players is ${players}`);
  return { setup, bots };
}

function matchScene(match: Match, showsSlime: boolean, leave: () => void): Scene {
  return {
    needs: (hasColour) => gameExtent(match.round.setup.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: match.round.position,
        bots: match.round.bots,
        extra: (seat) => tally(match.wins[seat], match.lineup.rounds),
        notice: noticeFor(match),
        hints: hintsFor(match),
        slime: showsSlime ? slimeOf(match.round) : undefined,
      }),
    press: (code) => (code === 'Escape' ? leave() : match.round.pressKey(code, match.keymap)),
    tick(now) {
      const { round } = match;
      round.tick(now, realClock);
      return `${round.phase} ${noticeFor(match)} ${round.canDismiss} ${round.position.steps}`;
    },
    pause: () => match.round.pause(),
  };
}

function noticeFor(match: Match): string | undefined {
  const { phase, count } = match.round;
  if (phase === 'ready') return `Round ${match.roundNumber}: press any key`;
  if (phase === 'countdown') return `Get ready: ${count}`;
  if (phase === 'paused') return 'Paused';
  return phase === 'over' ? match.verdict : undefined;
}

function hintsFor({ round, lineup, nextUp }: Match): Span[] {
  const { rules } = round.setup;
  const people = personSeats(lineup, rules);
  if (round.phase === 'over')
    return round.canDismiss ? [...hint('Enter', nextUp.toLowerCase()), ...hint('Esc', 'set-up')] : [];
  if (people.length > 0 && (round.phase === 'ready' || round.phase === 'countdown')) {
    return people.flatMap((seat) => hint(SEAT_NAMES[seat], describeKeys(keysOf(lineup, rules, seat))));
  }
  return [
    ...paceHints(round),
    ...(round.canSkip ? hint('Enter', 'skip to the end') : []),
    ...hint('p', round.phase === 'paused' ? 'go on' : 'pause'),
    ...hint('Esc', 'set-up'),
  ];
}
