import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Events } from '../src/engine/core/events.ts';
import { createGame } from '../src/engine/core/game.ts';
import { playOut, seatBot } from '../src/engine/core/runner.ts';
import { BUILT_IN_BOTS } from '../src/play/bots.ts';
import { MODE_CHOICES, refusalOf, withModeToggled } from '../src/play/choices/modes.ts';
import { parseSetup } from '../src/play/links/link.ts';
import { anySeed } from './support/arbitrary.ts';

/** Plays a game out, and counts the meals and the toadstools. A move that is no move would throw. */
function playWith(bot, { rules }, seed) {
  const game = createGame(rules, seed);
  const eaten = { meals: 0, poisons: 0 };
  playOut(
    game,
    game.position.snakes.map(({ seat }) => seatBot(bot, game, seat)),
    ({ position }) => {
      for (const { events } of position.snakes) {
        if (events & Events.ate) eaten.meals++;
        if (events & Events.poisoned) eaten.poisons++;
      }
    },
  );
  return eaten;
}

const blended = (query, modes) =>
  modes.reduce(
    (setup, mode) => (refusalOf(setup, mode) ? setup : withModeToggled(setup, mode)),
    parseSetup(query),
  );

test.each(BUILT_IN_BOTS)('$name finds food in every mode', ({ bot }) => {
  const setups = MODE_CHOICES.map((mode) => [mode.title, blended('size=10x8&step-limit=100', [mode])]);
  expect(setups.filter(([, setup]) => playWith(bot, setup, 1).meals < 3).map(([title]) => title)).toEqual([]);
});

test.each(BUILT_IN_BOTS)('$name plays any blend to its end', ({ bot }) => {
  const games = [
    'size=7x6&step-limit=60',
    'ruleset=battle&size=12x12&step-limit=15',
    'ruleset=arena&step-limit=15',
  ];
  fc.assert(
    fc.property(fc.constantFrom(...games), fc.subarray([...MODE_CHOICES]), anySeed, (query, modes, seed) => {
      expect(() => playWith(bot, blended(query, modes), seed)).not.toThrow();
    }),
    { numRuns: 8 },
  );
});

test.each(BUILT_IN_BOTS)('$name keeps off poison', ({ bot }) => {
  const games = [1, 2].map((seed) => playWith(bot, parseSetup('size=14x12&poison=on&step-limit=150'), seed));
  expect(games.map(({ poisons }) => poisons)).toEqual([0, 0]);
  expect(Math.min(...games.map(({ meals }) => meals))).toBeGreaterThan(5);
});
