import { expect, test } from 'vitest';
import { fixture } from '../../test/support/command.ts';
import { openShelf } from '../../test/support/shelf.ts';
import { parseReplay } from '../engine/replay.ts';
import { HISTORY_LENGTH, keepGame, openGame, pastGames } from './history.ts';
import { makeCsv, RUNS } from './runs.ts';
import { SCORES, ScoreBook } from './scores.ts';
import { rememberedSetup, SETTINGS } from './settings.ts';
import { parseSetup, usualSetup } from './setup.ts';
import { Shelf } from './shelf.ts';

const fail = () => Promise.reject(new Error('broken'));
const withBest = (key, score) => (scores) => ({ best: { ...scores.best, [key]: score } });

test('the frozen version 1 settings and scores still open', async () => {
  const { shelf, warn } = openShelf({
    settings: fixture('settings-1.json'),
    scores: fixture('scores-1.json'),
  });
  const settings = await shelf.load(SETTINGS);
  expect(settings).toMatchObject({ ruleset: 'nibbles', muted: true, soloKeys: { up: ['KeyI'] } });
  expect(rememberedSetup(settings, 'nibbles').rules).toMatchObject({ wrap: true, speed: 20 });
  expect((await new ScoreBook(shelf).load()).bestUnder(rememberedSetup(settings, 'nibbles'))).toBe(41);
  expect(warn).not.toHaveBeenCalled();
});

test('the frozen version 1 runs still open', async () => {
  const { runs } = await openShelf({ runs: fixture('runs-1.json') }).shelf.load(RUNS);
  expect(makeCsv(runs)).toBe('run,seconds,count,score\ndqn-basic,0.000,0,0.1\ndqn-basic,0.125,5000,31.5\n');
});

test.each([
  ['broken text', '{"format": "serpentry-scores", '],
  ['a newer version', '{"format": "serpentry-scores", "version": 9}'],
  ['a wrong shape', '{"format": "serpentry-scores", "version": 1, "best": {"a": "b"}}'],
  ['something that is not text', { best: 7 }],
])('%s is set aside, not written over', async (_, value) => {
  const { shelf, stored, warn } = openShelf({ scores: value });
  expect(await shelf.update(SCORES, withBest('a', 1))).toEqual({ best: { a: 1 } });
  expect([...stored].find(([key]) => key.startsWith('unreadable-scores'))[1]).toBe(value);
  expect(warn).toHaveBeenCalledOnce();
});

test('settings with rules that cannot work are set aside', async () => {
  const { shelf, warn } = openShelf({ settings: fixture('settings-1.json').replace('speed=20', 'speed=-1') });
  expect(await shelf.load(SETTINGS)).toBe(SETTINGS.initial);
  expect(warn.mock.calls[0][0]).toContain('set aside');
});

test('what could not be read is never written over', async () => {
  const { shelf, stored } = openShelf({ scores: 'precious' }, { get: fail });
  await shelf.update(SCORES, withBest('a', 1));
  expect([...stored]).toEqual([['scores', 'precious']]);
});

test('without storage, things last until the program ends, with one warning', async () => {
  const { shelf, warn } = openShelf({}, { get: fail, set: fail, delete: fail, keys: fail });
  await shelf.update(SCORES, withBest('a', 1));
  await shelf.update(SCORES, withBest('b', 2));
  await keepGame(shelf, parseReplay(fixture('replay-1-solo.json')), 5);
  expect(await shelf.load(SCORES)).toEqual({ best: { a: 1, b: 2 } });
  expect((await openGame(shelf, 5)).result.seed).toBe(7);
  expect(warn).toHaveBeenCalledOnce();
});

test("one window's update keeps another's", async () => {
  const { shelf, store } = openShelf();
  await shelf.load(SCORES);
  await new Shelf(store, () => {}).update(SCORES, withBest('a', 1));
  expect(await shelf.update(SCORES, withBest('b', 2))).toEqual({ best: { a: 1, b: 2 } });
});

test('the history keeps the latest games', async () => {
  const { shelf } = openShelf();
  const replay = parseReplay(fixture('replay-1-solo.json'));
  for (let game = 0; game <= HISTORY_LENGTH; game++) await keepGame(shelf, replay, 1000 + game);
  const times = (await pastGames(shelf)).map(({ time }) => time);
  expect([times.length, times[0], times.at(-1)]).toEqual([HISTORY_LENGTH, 1000 + HISTORY_LENGTH, 1001]);
});

test("each set of rules has its own best score, and a bot's counts for nothing", async () => {
  const game = (bot, score) => ({ result: { snakes: [{ bot, score }] } });
  const classic = usualSetup('classic');
  const games = [game(null, 5), game(null, 3), game('greedy', 50)];
  const { shelf } = openShelf();
  const book = new ScoreBook(shelf);
  expect(games.map((played) => book.enter(classic, played))).toEqual([true, false, false]);
  const later = await new ScoreBook(shelf).load();
  expect(['speed=8', 'speed=9'].map((query) => later.bestUnder(parseSetup(query)))).toEqual([5, 0]);
});
