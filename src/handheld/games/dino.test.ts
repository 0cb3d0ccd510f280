import { expect, test } from 'vitest';
import { gameContext } from '../../../test/support/gadgets/handheld.ts';
import { TICK_MS } from '../game.ts';
import { DINO_X, Dino } from './dino.ts';

const NOSE = DINO_X + 6;

/** Runs at one cactus, and presses UP after so many ticks of touching it. Gives the game's ending, if any. */
function jumpLate(ticksLate, width) {
  const context = gameContext();
  const dino = new Dino(context);
  const cactus = { x: NOSE, width, isBird: false };
  dino.obstacles.push(cactus);
  for (let tick = 0; cactus.x + width > DINO_X; tick++) {
    if (tick === ticksLate) dino.onInput('UP');
    dino.onTick(tick * TICK_MS);
  }
  return context.end.mock.calls[0]?.[0];
}

test.each([5, 11])(
  'a jump clears a cactus %i wide up to two ticks after touching it, and no later',
  (width) => {
    expect([0, 1, 2, 3].map((ticks) => jumpLate(ticks, width))).toEqual([
      undefined,
      undefined,
      undefined,
      'Hit a cactus',
    ]);
  },
);
