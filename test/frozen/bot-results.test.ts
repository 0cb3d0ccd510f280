// A seed must give the game that it gave in release 0.1.0, whose build recorded these results.
import { expect, test } from 'vitest';
import { greedy, hunter, slime, solver } from '../../src/bots/index.ts';
import { createGame, createRules, playOut, resultOf, seatBot } from '../../src/engine/index.ts';
import { modelBot, parseModel } from '../../src/learn/index.ts';
import { fixture } from '../support/cli/command.ts';
import { readPage } from '../support/docs.ts';

const BUILT_IN = { greedy, slime, hunter, solver };

const botNamed = (name) => BUILT_IN[name] ?? modelBot(parseModel(readPage(`models/${name}.json`)));

function play(rules, bots, seed) {
  const game = createGame(rules, seed);
  const players = bots.map((name, seat) => seatBot(botNamed(name), game, seat));
  playOut(game, players);
  const { steps, end, winner, snakes } = resultOf(game);
  const scores = snakes.map(({ score }) => score);
  const lengths = snakes.map(({ length }) => length);
  return { bots, seed, steps, end, winner, scores, lengths };
}

test.each(JSON.parse(fixture('bot-results-1.json')))(
  'the bots and models give their released results: $name',
  ({ ruleset, changes, games }) => {
    const rules = createRules(ruleset, changes);
    expect(games.map(({ bots, seed }) => play(rules, bots, seed))).toEqual(games);
  },
);
