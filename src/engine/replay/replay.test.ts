import fc from 'fast-check';
import { expect, test } from 'vitest';
import { anySeed, anySetup, damage, erraticPlayers, readsOrNames } from '../../../test/support/arbitrary.ts';
import { fixture } from '../../../test/support/command.ts';
import { draw } from '../../../test/support/drawing.ts';
import { greedy } from '../../bots/greedy.ts';
import { advance, createGame } from '../core/game.ts';
import { createRules } from '../rules/parse.ts';
import { Playback } from './playback.ts';
import { makeReplay, parseReplay, Recorder } from './replay.ts';

const SOLO = fixture('replay-1-solo.json');
const edited = (change) => JSON.stringify({ ...JSON.parse(SOLO), ...change });

function record({ ruleset, rules }, seed, players, steps) {
  const game = createGame(rules, seed);
  const recorder = new Recorder(game);
  const drawings = [draw(game.position)];
  while (!game.position.end && game.position.steps < steps) {
    advance(game, players);
    recorder.record();
    drawings.push(draw(game.position));
  }
  return { replay: recorder.finish(ruleset), drawings };
}

test('any game reads back, and plays again step for step', () => {
  fc.assert(
    fc.property(anySetup, anySeed, (setup, seed) => {
      const { replay, drawings } = record(setup, seed, erraticPlayers(setup.rules, greedy, seed), 120);
      const read = parseReplay(makeReplay(replay));
      expect(read).toEqual(replay);
      const playback = new Playback(read);
      expect(drawings.map((_, step) => draw(playback.seek(step)))).toEqual(drawings);
    }),
    { numRuns: 300 },
  );
});

test('winding to any step, in any order, shows that step', () => {
  const { replay, drawings } = record({ ruleset: 'neuro', rules: createRules('neuro') }, 3, [greedy()], 5000);
  expect(drawings.length).toBeGreaterThan(600);
  const playback = new Playback(replay);
  fc.assert(fc.property(fc.nat(drawings.length - 1), (step) => draw(playback.seek(step)) === drawings[step]));
});

test('the frozen version 1 replays still open', () => {
  expect(parseReplay(SOLO).result).toEqual({
    seed: 7,
    steps: 205,
    end: 'crashed',
    winner: null,
    snakes: [{ bot: 'greedy', score: 15, length: 18 }],
  });
  expect(parseReplay(fixture('replay-1-battle.json')).result).toEqual({
    seed: 12,
    steps: 558,
    end: 'won',
    winner: 1,
    snakes: [
      { bot: 'greedy', score: 16, length: 0 },
      { bot: 'greedy', score: 19, length: 61 },
      { bot: 'greedy', score: 0, length: 0 },
    ],
  });
});

test('a byte-order mark and Windows line ends change nothing', () => {
  expect(parseReplay(`\uFEFF${SOLO.replaceAll('\n', '\r\n')}`)).toEqual(parseReplay(SOLO));
});

test.each([
  ['', 'not a Serpentry replay: it is empty'],
  ['GIF89a', 'not a Serpentry replay: it is not JSON'],
  ['[1]', 'it has no "format"'],
  ['{"format": "serpentry-scores"}', 'its format is "serpentry-scores"'],
  [SOLO.slice(0, 200), 'damaged: its JSON is broken or cut short'],
  [edited({ version: 2 }), 'version 2, from a newer Serpentry'],
  [edited({ seed: undefined }), '"seed" is missing'],
  [edited({ seed: -1 }), '"seed" has a wrong value'],
  [edited({ seed: 8 }), 'its turns do not lead to the result'],
  [edited({ turns: ['3X'] }), '"3X" is not a turn'],
  [edited({ turns: [] }), 'turns for 0 seats'],
  [edited({ rules: { size: '1x1' } }), 'damaged: --size must be'],
  [edited({ result: { ...JSON.parse(SOLO).result, steps: 1e12 } }), '"result.steps" has a wrong value'],
])('bad file %# is named', (text, message) => {
  expect(() => parseReplay(text)).toThrow(message);
});

test('damage anywhere gives a named error or a game, never a crash', () => {
  fc.assert(
    fc.property(damage(fixture('replay-1-battle.json')), (text) => readsOrNames(() => parseReplay(text))),
    { numRuns: 500 },
  );
});
