import { slime } from '../../src/bots/slime.ts';
import { startProxy } from '../../test/support/rooms/proxy.ts';
import type { Figure } from '../figures.ts';
import { Crowd, playRound, staggered } from './crowd.ts';

const ROOMS = 100;
const ROUNDS = 2;
const SETUPS = { battle: 'ruleset=battle&step-limit=200', arena: 'ruleset=arena&step-limit=100' };

/** Slime against slime, one near and one far, with seats swapped from room to room. */
export async function* measureFairness(server: string): AsyncIterable<Figure> {
  const near = await startProxy(server, { roundTrip: 20, jitter: 4 });
  const far = await startProxy(server, { roundTrip: 150, jitter: 30 });
  for (const [name, setup] of Object.entries(SETUPS)) {
    const crowd = new Crowd(3);
    const wins = { near: 0, far: 0 };
    await staggered(ROOMS, 4000, async (room) => {
      const farSeat = room % 2;
      const guests = await crowd.room(
        setup,
        [0, 1].map((seat) => ({ via: (seat === farSeat ? far : near).url, bot: slime })),
      );
      for (let round = 0; round < ROUNDS; round++) {
        const { winner } = (await playRound(guests)).result;
        if (winner !== null) wins[winner === farSeat ? 'far' : 'near']++;
      }
    });
    crowd.stop();
    const decided = wins.near + wins.far;
    yield {
      what: `Equal bots at 20 and 150 ms, ${name}`,
      measured: `${wins.near}-${wins.far}: ${Math.round((100 * wins.near) / decided)}% ±${Math.round(98 / Math.sqrt(decided))} to the near one`,
      target: 'even',
      met: Math.abs(wins.near - wins.far) <= 1.96 * Math.sqrt(decided),
    };
  }
  near.stop();
  far.stop();
}
