import { describe, expect, test } from 'vitest';
import { positionOf } from '../../test/support/games/drawing.ts';
import { createRandom } from '../base/random.ts';
import { createGame, createRules, playOut, seatBot } from '../engine/index.ts';
import { greedy, hunter, slime, solver } from './index.ts';

const BOTS = { greedy, slime, solver, hunter };

describe.each(Object.keys(BOTS))('%s', (name) => {
  const moveIn = (position) => '^v<>-'[BOTS[name](createRandom(1)).turn(position, 0)];

  test.each(['classic', 'arena'])('goes for the nearest food in %s', (ruleset) => {
    const drawing = `. . . . . . . . *
                     . . . . . . . . .
                     . . . . . . . . .
                     > > A . . . . . .
                     . . . . . . . . .
                     . . o . . . . . .
                     . . . . . . . . .`;
    expect(moveIn(positionOf(drawing, { ruleset, foodChance: 15 }))).toBe('v');
  });

  test('leaves a food that a longer snake can reach too', () => {
    const drawing = `. . . . . . . .
                     . . . . . . . .
                     > > A * B < < <
                     . . . . . . . .
                     . . . . . . . .`;
    expect(moveIn(positionOf(drawing, { ruleset: 'arena' }))).toMatch(/[v^]/);
  });

  test('escapes behind a rival’s tail', () => {
    const drawing = `. # # . . . .
                     > > A > > B .
                     . # # . . . .
                     * . . . . . .`;
    expect(moveIn(positionOf(drawing, { ruleset: 'arena' }))).toBe('>');
  });

  test('keeps out of a hazard that would kill it', () => {
    const drawing = `. . . . . .
                     . . . . . .
                     > > A . . *
                     . . . . . .
                     . . . . . .`;
    const position = positionOf(drawing, { ruleset: 'arena-royale', snakes: [{ health: 12 }] });
    position.hazards[15] = 1;
    expect(moveIn(position)).toMatch(/[v^]/);
  });

  test.each([
    ['classic', { health: 40, foods: 3, stepLimit: 60 }],
    ['classic', { constrictor: true, stepLimit: 30 }],
    ['arena', { players: 1, health: 30, stepLimit: 60 }],
    ['arena', { players: 1, foods: 0, foodChance: 0, stepLimit: 60 }],
    ['arena-constrictor', { players: 1, stepLimit: 20 }],
  ])('lives to the limit in %s with %o', (ruleset, changes) => {
    const game = createGame(createRules(ruleset, changes), 1);
    playOut(game, [seatBot(BOTS[name], game, 0)]);
    expect(game.position.end).toBe('limit');
  });
});
