import { InputError } from '../../../base/errors.ts';
import { BOT_NAMES } from '../../../play/bots.ts';
import { battleOptions, DEFAULT_LINEUP, type Lineup } from '../../../play/input/lineup.ts';
import { Match } from '../../../play/match/match.ts';
import { rememberedSetup, SETTINGS, type Settings, withSetup } from '../../../play/storage/settings.ts';
import { loadBots } from '../../bots/bots.ts';
import { shippedMaps } from '../../files/maps.ts';
import { openStorage } from '../../files/storage.ts';
import { ruleTextsOf } from '../../flags.ts';
import { setupFrom } from '../../setup.ts';
import { Menu } from '../../terminal/menu.ts';
import { Terminal } from '../../terminal/terminal.ts';
import { type Battle, battleRows } from './battle-rows.ts';
import { matchScene } from './battle-scene.ts';
import type { PlayFlags } from './flags.ts';
import { recordTo } from './recording.ts';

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
    const match = new Match(battleOptions(battle.setup, battle.lineup, roster, flags.seed ?? null), {
      ended: record,
    });
    const keepUnfinished = (): void => {
      if (match.isUnfinished) record(match.round.replay);
    };
    const leave = (): void => {
      keepUnfinished();
      terminal.show(menu);
    };
    terminal.show({ ...matchScene(match, battle, leave), interrupt: keepUnfinished });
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
