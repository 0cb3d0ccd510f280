import type { Replay } from '../../../engine/replay/replay.ts';
import type { RulesetName } from '../../../engine/rules/rulesets.ts';
import { pressKey } from '../../../play/input/commands.ts';
import { keymapFor } from '../../../play/input/keys.ts';
import { realClock } from '../../../play/match/clock.ts';
import { Match } from '../../../play/match/match.ts';
import { seatsFor } from '../../../play/match/seats.ts';
import { BestScores } from '../../../play/storage/scores.ts';
import { SETTINGS } from '../../../play/storage/settings.ts';
import { slimeOf } from '../../../play/watch/bot-insights.ts';
import { headline, summary } from '../../../play/words.ts';
import { loadBots } from '../../bots/bots.ts';
import { openStorage } from '../../files/storage.ts';
import { print } from '../../output.ts';
import { setupFrom } from '../../setup.ts';
import { drawGame, gameExtent, hint, paceHints } from '../../terminal/game-screen.ts';
import type { Span } from '../../terminal/screen.ts';
import { Terminal } from '../../terminal/terminal.ts';
import type { PlayFlags } from './flags.ts';
import { recordTo } from './recording.ts';

/** `serpentry play` under a solo ruleset: game after game until the person leaves. */
export async function playSolo(ruleset: RulesetName, flags: PlayFlags): Promise<void> {
  const setup = await setupFrom(ruleset, flags);
  const terminal = new Terminal('to play without one, use "serpentry run"');
  const bots = await loadBots(flags.bots ?? [], flags, terminal.tell);
  const record = recordTo(flags.record, terminal.tell);
  const storage = openStorage(terminal.tell);
  const { soloKeys, showsSlime } = await storage.load(SETTINGS);
  const keymap = keymapFor(soloKeys, 0);
  const scores = await new BestScores(storage).load();
  let last: Replay | undefined;
  const match: Match = new Match(
    { setup, seats: seatsFor(setup.rules, bots), seed: flags.seed ?? null },
    { stepped: () => scores.enter(match), ended: keep },
  );

  function keep(replay: Replay): void {
    last = replay;
    record(replay);
  }

  function leave(): void {
    if (match.isUnfinished) keep(match.round.replay);
    terminal.close();
  }

  terminal.show({
    needs: (hasColour) => gameExtent(setup.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: match.position,
        bots: match.round.botNames,
        extra: () => (match.round.botNames[0] ? '' : `Best ${scores.bestUnder(setup)}`),
        notice: noticeFor(match, scores.isNewBest(match)),
        hints: hintsFor(match),
        slime: showsSlime ? slimeOf(match.round) : undefined,
      }),
    press(code) {
      if (code === 'Escape' || (code === 'KeyQ' && !keymap.has(code))) leave();
      else pressKey(match, code, keymap);
    },
    tick(now) {
      match.tick(now, realClock);
      return `${match.phase} ${match.position.steps}`;
    },
    pause: () => match.pause(),
    interrupt: leave,
  });
  await terminal.run();
  if (last) print(summary(last));
}

function noticeFor(match: Match, isNewBest: boolean): string | undefined {
  if (match.phase === 'ready')
    return match.position.steps > 0 ? 'Life lost. Press a key' : 'Press a key to start';
  if (match.phase === 'countdown') return `Get ready: ${match.count}`;
  if (match.phase === 'paused') return 'Paused';
  if (match.phase === 'over') return `${headline(match.round.replay)}${isNewBest ? ' · New best!' : ''}`;
  return undefined;
}

function hintsFor(match: Match): Span[] {
  const { phase, position } = match;
  if (phase === 'over') return [...hint('Enter', 'play again'), ...hint('q', 'quit')];
  const steering = position.rules.relative ? hint('← →', 'turn') : hint('←↑↓→ WASD hjkl', 'steer');
  return [
    ...(match.hasBots ? paceHints(match) : steering),
    ...hint('p', phase === 'paused' ? 'resume' : 'pause'),
    ...hint('q', 'quit'),
  ];
}
