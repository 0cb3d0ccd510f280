import { InputError } from '../../../base/errors.ts';
import { BOT_NAMES } from '../../../play/bots.ts';
import { battleOptions, DEFAULT_LINEUP, type Lineup, lineupOf } from '../../../play/input/lineup.ts';
import { describeTally } from '../../../play/match/announce.ts';
import { Match } from '../../../play/match/match.ts';
import { rememberedSetup, SETTINGS, type Settings, withSetup } from '../../../play/storage/settings.ts';
import { loadBots } from '../../bots/bots.ts';
import { shippedMaps } from '../../files/maps.ts';
import { openStorage } from '../../files/storage.ts';
import { ruleTextsOf } from '../../flags.ts';
import { setupFrom } from '../../setup.ts';
import { Menu, type Row } from '../../terminal/menu.ts';
import { Terminal } from '../../terminal/terminal.ts';
import { type Battle, battleRows } from './battle-rows.ts';
import { matchScene } from './battle-scene.ts';
import type { PlayFlags } from './flags.ts';
import { keyboardFrom } from './keyboard-flags.ts';
import { recordTo } from './recording.ts';
import { Steering } from './steering.ts';

/** `serpentry play battle`: the set-up screen and matches, in turn. Flags that describe a game skip to it. */
export async function playBattle(flags: PlayFlags): Promise<void> {
  const isDescribed = Object.keys(ruleTextsOf(flags)).length > 0 || flags.bots || flags.map !== undefined;
  const described = isDescribed ? await describedBattle(flags) : undefined;
  const terminal = new Terminal('to play without one, use "serpentry run battle"');
  const named = await loadBots(described?.bots ?? [], flags, terminal.tell);
  const shipped = await loadBots(BOT_NAMES, flags);
  const roster = [...shipped, ...named.filter(({ name }) => !BOT_NAMES.includes(name))];
  const record = recordTo(flags.record, terminal.tell);
  const storage = openStorage(terminal.tell);
  const [settings, maps] = await Promise.all([storage.load(SETTINGS), shippedMaps()]);
  const steering = new Steering((await keyboardFrom(flags, storage)).layout);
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

  /** The match being played, or the one that Escape left. */
  let match: Match | undefined;

  function show(shown: Match): void {
    const seated = { ...battle, setup: shown.options.setup, lineup: lineupOf(shown.options, battle.lineup) };
    terminal.show(
      matchScene(shown, seated, steering, () => {
        shown.pause();
        menu.rewind();
        terminal.show(menu);
      }),
    );
  }

  function recordUnfinished(): void {
    if (match?.isUnfinished) record(match.round.replay);
  }

  function start(): void {
    recordUnfinished();
    match = new Match(battleOptions(battle.setup, battle.lineup, roster, flags.seed ?? null), {
      ended: record,
    });
    show(match);
  }

  function rows(): Row[] {
    const left = match;
    const others = battleRows(battle, maps, roster, steering, { change, start });
    if (!left?.isUnderWay) return others;
    const resume = { label: 'Resume', value: [describeTally(left)], help: 'Enter goes on with this match' };
    return [
      { ...resume, enter: () => void show(left) },
      { ...others[0], label: 'New match' },
      ...others.slice(1),
    ];
  }

  const menu = new Menu('Battle', rows, {
    start: () => (match?.isUnderWay ? show(match) : start()),
    leave: () => terminal.close(),
  });
  if (described) start();
  else terminal.show(menu);
  await terminal.run(recordUnfinished);
}

async function describedBattle(flags: PlayFlags): Promise<Pick<Battle, 'setup'> & Pick<Lineup, 'bots'>> {
  const setup = await setupFrom('battle', flags, { players: String(Math.max(2, flags.bots?.length ?? 0)) });
  const { players } = setup.rules;
  const bots = flags.bots ?? DEFAULT_LINEUP.bots.slice(0, players - 1);
  if (bots.length > players)
    throw new InputError(`--bots names ${bots.length} bots, but --players is ${players}`);
  return { setup, bots };
}
