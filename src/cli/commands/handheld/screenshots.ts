import { join } from 'node:path';
import { encode } from 'fast-png';
import { Device, GAMES } from '../../../handheld/index.ts';
import { autoplay, losingPlayer, openGame, winningPlayer } from '../../../handheld/scripted-players.ts';
import { makeFolder, writeOutput } from '../../files/write.ts';
import { print } from '../../output.ts';

/** Ticks of good play before the picture. The games that go by turns are over much sooner. */
const TICKS: Readonly<Record<string, number>> = { connect4: 57, wumpus: 1, invaders: 90, maze: 150 };
const DEFAULT_TICKS = 620;

/** Plays each game with scripted keys, and saves three of its screens. */
export function writeScreenshots(folder: string): void {
  makeFolder(folder);
  for (const { id } of GAMES) {
    const device = new Device();
    const save = (screen: string): void => {
      const { width, height, pixels } = device.frame;
      writeOutput(
        join(folder, `${id}-${screen}.png`),
        encode({ width, height, channels: 1, data: pixels.map((dark) => (dark ? 0 : 255)) }),
      );
    };
    openGame(device, id);
    save('title');
    device.press('OK');
    autoplay(device, winningPlayer, TICKS[id] ?? DEFAULT_TICKS);
    save('play');
    autoplay(device, losingPlayer, 100_000);
    save('over');
  }
  print(`Wrote ${3 * GAMES.length} screens to ${folder}`);
}
