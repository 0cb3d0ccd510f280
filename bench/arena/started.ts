// Whether any started bot outlives its command, when that is ended at a random moment.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRandom, nextRandom } from '../../src/base/random.ts';
import {
  CRASHABLE,
  ENDINGS,
  launch,
  pidsIn,
  startedBot,
  stillRunning,
} from '../../test/support/cli/processes.ts';
import { until } from '../../test/support/rooms/rooms.ts';
import { folder } from '../command.ts';
import type { Figure } from '../figures.ts';

/** A plain bot, and a stubborn one with its child, for each of two threads. */
const ALL = 6;

/** How many have started when it is ended: from the first bot, through the first game, to both threads' own. */
const MOMENTS = [1, 3, 4, ALL, ALL];

export async function* measure(): AsyncGenerator<Figure> {
  const random = createRandom(1);
  for (const [ending, end] of Object.entries(ENDINGS)) {
    let [started, left, slowest] = [0, 0, 0];
    for (const [run, wanted] of MOMENTS.entries()) {
      const file = join(folder, `pids-${ending.replace(' ', '-')}-${run}`);
      // The second is behind a shell, ignores SIGTERM, and has a child in another process group.
      const bots = [
        startedBot('plain', `--pids ${file} --wait 5`),
        startedBot('stubborn', `--pids ${file} --stubborn; true`),
      ];
      const flags = '--games 100000 --threads 2 --timeout 5000'.split(' ');
      const command = launch(['run', 'arena', '--bots', bots.join(), ...flags], folder, CRASHABLE);
      await until(() => pidsIn(file).length >= wanted, 60);
      await sleep(wanted === ALL ? 500 * nextRandom(random) : 0);
      end(command);
      await command.ended;
      const endedAt = performance.now();
      await until(() => stillRunning(pidsIn(file)).length === 0, 5, 20).catch(() => {});
      slowest = Math.max(slowest, performance.now() - endedAt);
      // One that was still starting would have written its id by now.
      await sleep(1000);
      const survivors = stillRunning(pidsIn(file));
      for (const pid of survivors) process.kill(pid, 'SIGKILL');
      started += pidsIn(file).length;
      left += survivors.length;
    }
    yield {
      what: `Bots' processes left after ${ending}`,
      measured: `${left} of ${started}; gone within ${(slowest / 1000).toFixed(1)} s`,
      target: 'none',
      met: left === 0,
    };
  }
}
