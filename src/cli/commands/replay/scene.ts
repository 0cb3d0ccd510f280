import type { Replay } from '../../../engine/replay/replay.ts';
import { pressReplayKey } from '../../../play/input/commands.ts';
import { realClock } from '../../../play/match/clock.ts';
import { ReplayMatch } from '../../../play/match/replay-match.ts';
import { headline } from '../../../play/words.ts';
import { drawGame, gameExtent, hint } from '../../terminal/game-screen.ts';
import { Terminal } from '../../terminal/terminal.ts';

/** Shows a replay in the terminal until the person leaves. */
export function watch(replay: Replay): Promise<void> {
  const terminal = new Terminal('use --json');
  const match = new ReplayMatch(replay);
  const { steps } = replay.result;
  terminal.show({
    needs: (hasColour) => gameExtent(replay.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: match.position,
        bots: match.round.botNames,
        notice:
          match.phase === 'over'
            ? headline(replay)
            : `Step ${match.position.steps} of ${steps} · ${match.pace.label}`,
        hints: [
          ...hint('Space', match.isRunning ? 'pause' : 'play'),
          ...hint('←→', 'step'),
          ...(screen.columns >= 70 ? hint('PgUp PgDn Home End', 'jump') : []),
          ...hint('- +', 'pace'),
          ...hint('q', 'quit'),
        ],
      }),
    press(code) {
      if (code === 'Escape' || code === 'KeyQ') terminal.close();
      else pressReplayKey(match, code);
    },
    tick(now) {
      match.tick(now, realClock);
      return `${match.isRunning} ${match.position.steps}`;
    },
  });
  return terminal.run();
}
