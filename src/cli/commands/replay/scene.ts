import type { Replay } from '../../../engine/replay/replay.ts';
import { Viewer } from '../../../play/match/viewer.ts';
import { headline } from '../../../play/words.ts';
import { drawGame, gameExtent, hint } from '../../terminal/game-screen.ts';
import { Terminal } from '../../terminal/terminal.ts';

/** Shows a replay in the terminal until the person leaves. */
export function watch(replay: Replay): Promise<void> {
  const terminal = new Terminal('use --json');
  const viewer = new Viewer(replay);
  const { steps, snakes } = replay.result;
  terminal.show({
    needs: (hasColour) => gameExtent(replay.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: viewer.position,
        bots: snakes.map(({ bot }) => bot),
        notice: viewer.atEnd
          ? headline(replay)
          : `Step ${viewer.position.steps} of ${steps} · ${viewer.pace.label}`,
        hints: [
          ...hint('Space', viewer.playing ? 'pause' : 'play'),
          ...hint('←→', 'step'),
          ...(screen.columns >= 70 ? hint('PgUp PgDn Home End', 'jump') : []),
          ...hint('- +', 'pace'),
          ...hint('q', 'quit'),
        ],
      }),
    press(code) {
      if (code === 'Escape' || code === 'KeyQ') terminal.close();
      else viewer.pressKey(code);
    },
    tick(now) {
      viewer.tick(now);
      return `${viewer.playing} ${viewer.position.steps}`;
    },
  });
  return terminal.run();
}
