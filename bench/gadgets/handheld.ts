import { Device, GAMES } from '../../src/handheld/index.ts';
import { autoplay, openGame, winningPlayer } from '../../src/handheld/scripted-players.ts';
import type { Figure } from '../figures.ts';

const TICKS = 5000;

/** The scripted player's thinking is in the time too. */
export function* measure(): Generator<Figure> {
  for (const { id } of GAMES) {
    const times: number[] = [];
    for (let seed = 1; times.length < TICKS; seed++) {
      const device = new Device({ seed });
      openGame(device, id);
      device.press('OK');
      while (device.overlay?.state === 'playing' && times.length < TICKS) {
        const started = performance.now();
        autoplay(device, winningPlayer, 1);
        times.push(performance.now() - started);
      }
    }
    const slow = times.sort((a, b) => a - b)[0.99 * TICKS];
    yield {
      what: `A tick of ${id}, 99th percentile`,
      measured: `${slow.toFixed(3)} ms`,
      target: '1 ms',
      met: slow < 1,
    };
  }
}
