import { expect, test } from 'vitest';
import { gameContext } from '../../../test/support/gadgets/handheld.ts';
import { Connect4, machineChoices } from './connect4.ts';

/** Columns from the left, each from the bottom: 1 is the person's disc, and 2 the machine's. */
const stacksOf = (columns) => columns.split(',').map((discs) => [...discs].map(Number));

/** The person drops a disc, and the machine answers. */
function playTurn(columns, column) {
  const context = gameContext();
  const game = new Connect4(context);
  Object.assign(game.stacks, stacksOf(columns));
  game.cursor = column;
  game.onInput('OK');
  while (game.wait > 0) game.onTick(0);
  return { endings: context.end.mock.calls.flat(), score: context.score, discs: game.stacks.flat().length };
}

test('a full board without a line is a draw, and scores nothing', () => {
  expect(playTurn('12121,121212,212121,212121,121212,121212,21212', 6)).toEqual({
    endings: ['A draw'],
    score: 0,
    discs: 42,
  });
});

test('a line made by the last disc wins', () => {
  expect(playTurn('11222,121211,212121,212121,121212,121212,21212', 6)).toEqual({
    endings: ['The CPU wins'],
    score: 0,
    discs: 42,
  });
});

test.each([
  ['wins before it blocks', '111,,,,,,222', [6]],
  ['blocks before it takes the centre', ',111,,,,,', [1]],
  ['sees a diagonal', '2,12,112,121,,,', [3]],
  ['takes the centre', '1,,,,,,', [3]],
  ['keeps near a full centre', ',,,121212,,,', [2, 4]],
])('the machine %s', (_, columns, choices) => {
  expect(machineChoices(stacksOf(columns))).toEqual(choices);
});
