import { expect, test } from 'vitest';
import { expectDrawing } from '../../test/support/games/drawing.ts';
import { createRandom, nextRandom, randomBelow } from '../base/random.ts';
import { greedy } from '../bots/greedy.ts';
import { createGame, playOut, resultOf, seatBot } from './game.ts';
import { createRules } from './parse-rules.ts';
import { STRAIGHT } from './player.ts';

test('the generator is mulberry32', () => {
  const random = createRandom(1);
  for (const value of [0.62707, 0.00273, 0.52744]) expect(nextRandom(random)).toBeCloseTo(value, 4);
});

test('a solo snake starts in the middle, and the first food is the first draw', () => {
  expectDrawing(
    createGame(createRules('microbit'), 1).position,
    `. . . . .
     . . . . .
     . . A . .
     * . ^ . .
     . . . . .`,
  );
});

test('a solo game draws for food alone, again while the cell is taken', () => {
  const game = createGame(createRules('microbit'), 5);
  const { position } = game;
  const mirror = createRandom(5);
  let draws = 0;
  const checkFood = () => {
    let cell = -1;
    for (; cell < 0 || position.cells[cell]; draws++) cell = randomBelow(mirror, 25);
    expect([position.prize.cell, game.random.state]).toEqual([cell, mirror.state]);
  };
  checkFood();
  playOut(game, [seatBot(greedy, game, 0)], () => position.lastMeal === position.steps && checkFood());
  expect(draws).toBeGreaterThan(position.snakes[0].score + 1);
});

test.each([-1, 1.5, 2 ** 32, Number.NaN])('seed %s is refused', (seed) => {
  expect(() => createGame(createRules(), seed)).toThrow(
    'The seed must be a whole number from 0 to 4294967295',
  );
});

test('a game that eats nothing stalls after 10 steps for each cell', () => {
  const game = createGame(createRules('classic', { wrap: true }), 1);
  // Off the snake's row, wherever the seed put it.
  game.position.prize.cell = 0;
  playOut(game, [{ turn: () => STRAIGHT }]);
  expect(resultOf(game)).toMatchObject({ end: 'stalled', steps: 3000 });
});

test.each([
  ['classic', {}, undefined],
  ['classic', {}, 50],
  ['classic', { stepLimit: 70 }, undefined],
  ['classic', { peaceful: true }, undefined],
  ['neuro', { stepsPerSection: 8 }, undefined],
  ['handheld', {}, undefined],
])(
  'a solo game of %s with %j is the same whether or not its steps are watched',
  (ruleset, changes, lastStep) => {
    for (let seed = 1; seed <= 20; seed++) {
      const [watched, unwatched] = [() => {}, undefined].map((afterStep) => {
        const game = createGame(createRules(ruleset, changes), seed);
        playOut(game, [seatBot(greedy, game, 0)], afterStep, lastStep);
        return game;
      });
      expect(unwatched).toEqual(watched);
    }
  },
);

test.each([1, 3])('a snake that follows a cycle with growth %i fills the board and wins', (growth) => {
  const cycle = 'v<<< >>v^ v<<^ >>>^'.replaceAll(' ', '');
  const game = createGame(
    createRules('classic', { size: { width: 4, height: 4 }, heading: 'left', startLength: 1, growth }),
    3,
  );
  playOut(game, [{ turn: ({ snakes }) => '^v<>'.indexOf(cycle[snakes[0].head]) }]);
  expect(resultOf(game)).toMatchObject({ end: 'won', winner: 0, snakes: [{ length: 16 }] });
});

test("bots' random streams differ from the game's and from each other", () => {
  const game = createGame(createRules('battle'), 7);
  const firstDraws = [nextRandom(createRandom(7)), ...[0, 1].map((seat) => seatBot(nextRandom, game, seat))];
  expect(new Set(firstDraws).size).toBe(3);
});
