import { pressKey } from '../../../play/input/commands.ts';
import { battleKeymap, describeKeys, keysOf, type Lineup, personSeats } from '../../../play/input/lineup.ts';
import { describeNext, describeResult } from '../../../play/match/announce.ts';
import { realClock } from '../../../play/match/clock.ts';
import type { Match } from '../../../play/match/match.ts';
import { slimeOf } from '../../../play/watch/bot-insights.ts';
import { SEAT_NAMES, tally } from '../../../play/words.ts';
import { drawGame, gameExtent, hint, paceHints } from '../../terminal/game-screen.ts';
import type { Span } from '../../terminal/screen.ts';
import type { Scene } from '../../terminal/terminal.ts';
import type { Battle } from './battle-rows.ts';

export function matchScene(match: Match, { setup, lineup, showsSlime }: Battle, leave: () => void): Scene {
  const keymap = battleKeymap(lineup, setup.rules);
  return {
    needs: (hasColour) => gameExtent(setup.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: match.position,
        bots: match.round.botNames,
        extra: (seat) => tally(match.wins[seat], lineup.rounds),
        notice: noticeFor(match),
        hints: hintsFor(match, lineup),
        slime: showsSlime ? slimeOf(match.round) : undefined,
      }),
    press: (code) => (code === 'Escape' ? leave() : pressKey(match, code, keymap)),
    tick(now) {
      match.tick(now, realClock);
      return `${match.phase} ${noticeFor(match)} ${match.canDismiss} ${match.position.steps}`;
    },
    pause: () => match.pause(),
  };
}

function noticeFor(match: Match): string | undefined {
  const { phase, count } = match;
  if (phase === 'ready') return `Round ${match.roundNumber}: press any key`;
  if (phase === 'countdown') return `Get ready: ${count}`;
  if (phase === 'paused') return 'Paused';
  return phase === 'over' ? describeResult(match) : undefined;
}

function hintsFor(match: Match, lineup: Lineup): Span[] {
  const { phase, position } = match;
  const people = personSeats(lineup, position.rules);
  if (phase === 'over') {
    return match.canDismiss
      ? [...hint('Enter', describeNext(match).toLowerCase()), ...hint('Esc', 'set-up')]
      : [];
  }
  if (people.length > 0 && (phase === 'ready' || phase === 'countdown')) {
    return people.flatMap((seat) =>
      hint(SEAT_NAMES[seat], describeKeys(keysOf(lineup, position.rules, seat))),
    );
  }
  return [
    ...paceHints(match),
    ...(match.canSkip ? hint('Enter', 'skip to the end') : []),
    ...hint('p', phase === 'paused' ? 'resume' : 'pause'),
    ...hint('Esc', 'set-up'),
  ];
}
