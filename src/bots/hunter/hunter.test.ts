import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anySeed, anySetup } from '../../../test/support/arbitrary.ts';
import { positionOf } from '../../../test/support/drawing.ts';
import { createRandom } from '../../base/random.ts';
import {
  advance,
  Bonuses,
  copyPosition,
  createGame,
  createRules,
  playOut,
  seatBot,
} from '../../engine/index.ts';
import { slime } from '../slime.ts';
import { hunter } from './hunter.ts';

const SEEDS = [1, 2, 3, 4, 5];

function expectMove(drawing, options, move) {
  const position = positionOf(drawing, { ruleset: 'battle', ...options });
  const moves = SEEDS.map((seed) => '^v<>'[hunter(createRandom(seed)).turn(position, 0)]);
  expect(moves).toEqual(SEEDS.map(() => move));
}

test('it leaves the prize to shut a rival in', () =>
  expectMove(
    `> > > > > B . . . .
     > > > > > > A . . .
     . . . . . . . . . .
     . . . . . . * . . .
     . . . . . . . . . .`,
    { crash: 'fatal' },
    '^',
  ));

test.each([
  ['it keeps out of a dead end', {}, 'v'],
  ['a second head gets it out of one', { bonuses: Bonuses.doubleHead }, '>'],
])('%s', (_, options, move) =>
  expectMove(
    `. . . . # # # . . B
     . . > > A * # . . ^
     . . . . . # # . . ^
     . . . . . . . . . ^`,
    { crash: 'fatal', ...options },
    move,
  ),
);

test('it crosses a border that wraps', () =>
  expectMove(
    `. . * . . . . .
     . . . . . . . .
     . . . . . . B .
     . . . . . . ^ .
     . . . . . . . .
     > > A . . . . .`,
    { wrap: true },
    'v',
  ));

test('boxed in, it hits the wall rather than feed a vampire', () =>
  expectMove(
    `. . > > v . . .
     > > > A > > B .
     . . # # # . . *
     . . . . . . . .`,
    { vampire: true },
    'v',
  ));

test('its territory is what each snake reaches first', () => {
  const position = positionOf('> A . . . . . B <\n. . . . . . . . .', { ruleset: 'battle' });
  const { territory } = hunter(createRandom(1)).insight(position, 0);
  expect([...territory].slice(9)).toEqual([0, 0, 0, 0, -1, 1, 1, 1, 1]);
});

test('under any rules it answers with a direction, and leaves the position as it was', () => {
  fc.assert(
    fc.property(anySetup, anySeed, ({ rules }, seed) => {
      const game = createGame(rules, seed);
      const players = game.position.snakes.map(({ seat }) => seatBot(hunter, game, seat));
      for (let steps = 0; steps < 12 && !game.position.end; steps++) advance(game, players);
      if (game.position.end || game.position.snakes[0].lives === 0) return;
      const before = copyPosition(game.position);
      expect([0, 1, 2, 3]).toContain(players[0].turn(game.position, 0));
      expect(game.position).toEqual(before);
    }),
    { numRuns: 40 },
  );
});

test('it beats slime from either seat', () => {
  const rules = createRules('battle', { size: { width: 16, height: 12 } });
  const wins = [1, 2, 3, 4, 5, 6].filter((seed) => {
    const game = createGame(rules, seed);
    playOut(
      game,
      [slime, slime].with(seed % 2, hunter).map((bot, seat) => seatBot(bot, game, seat)),
    );
    return game.position.winner === seed % 2;
  });
  expect(wins.length).toBeGreaterThanOrEqual(5);
});
