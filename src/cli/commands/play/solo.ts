import type { Replay } from '../../../engine/replay/replay.ts';
import type { RulesetName } from '../../../engine/rules/rulesets.ts';
import { keymapFor } from '../../../play/input/keys.ts';
import { slimeOf } from '../../../play/match/bot-insights.ts';
import { realClock } from '../../../play/match/clock.ts';
import { Pace } from '../../../play/match/pace.ts';
import { Round } from '../../../play/match/round.ts';
import { freshSeed } from '../../../play/setup.ts';
import { BestScores } from '../../../play/storage/scores.ts';
import { SETTINGS } from '../../../play/storage/settings.ts';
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
  const pace = new Pace();
  const scores = await new BestScores(storage).load();
  let isNewBest = false;
  let last: Replay | undefined;
  let round = newRound();

  function newRound(): Round {
    return new Round(setup, flags.seed ?? freshSeed(), bots, { ended: keep, dismissed: playAgain }, pace);
  }

  function playAgain(): void {
    round = newRound();
  }

  function keep(replay: Replay): void {
    last = replay;
    record(replay);
    isNewBest = scores.enter(setup, replay);
  }

  function leave(): void {
    if (round.isUnfinished) keep(round.replay);
    terminal.close();
  }

  terminal.show({
    needs: (hasColour) => gameExtent(setup.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: round.position,
        bots: round.bots,
        extra: () => (round.bots[0] ? '' : `Best ${scores.bestUnder(setup)}`),
        notice: noticeFor(round, isNewBest),
        hints: hintsFor(round),
        slime: showsSlime ? slimeOf(round) : undefined,
      }),
    press(code) {
      if (code === 'Escape' || (code === 'KeyQ' && !keymap.has(code))) leave();
      else round.pressKey(code, keymap);
    },
    tick(now) {
      round.tick(now, realClock);
      return `${round.phase} ${round.position.steps}`;
    },
    pause: () => round.pause(),
    interrupt: leave,
  });
  await terminal.run();
  if (last) print(summary(last));
}

function noticeFor(round: Round, isNewBest: boolean): string | undefined {
  if (round.phase === 'ready')
    return round.position.steps > 0 ? 'Life lost. Press a key' : 'Press a key to start';
  if (round.phase === 'paused') return 'Paused';
  if (round.phase === 'over') return `${headline(round.replay)}${isNewBest ? ' · New best!' : ''}`;
  return undefined;
}

function hintsFor(round: Round): Span[] {
  const { phase, bots, setup } = round;
  if (phase === 'over') return [...hint('Enter', 'play again'), ...hint('q', 'quit')];
  const steering = setup.rules.relative ? hint('← →', 'turn') : hint('←↑↓→ WASD hjkl', 'steer');
  return [
    ...(bots[0] ? paceHints(round) : steering),
    ...hint('p', phase === 'paused' ? 'go on' : 'pause'),
    ...hint('q', 'quit'),
  ];
}
