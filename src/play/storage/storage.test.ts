import { expect, test } from 'vitest';
import { fixture } from '../../../test/support/command.ts';
import { openStorage } from '../../../test/support/storage.ts';
import { parseMap } from '../../engine/maps/map.ts';
import { parseReplay } from '../../engine/replay/replay.ts';
import { parseSetup } from '../links/link.ts';
import { defaultSetup } from '../setup.ts';
import { HISTORY_LENGTH, openGame, pastGames, saveReplay } from './history.ts';
import { makeCsv, RUNS } from './runs.ts';
import { BestScores, SCORES } from './scores.ts';
import { rememberedSetup, SETTINGS } from './settings.ts';
import { Storage } from './storage.ts';

const fail = () => Promise.reject(new Error('broken'));
const withBest = (key, score) => (scores) => ({ best: { ...scores.best, [key]: score } });

test('the frozen version 1 settings and scores still open', async () => {
  const { storage, warn } = openStorage({
    settings: fixture('settings-1.json'),
    scores: fixture('scores-1.json'),
  });
  const settings = await storage.load(SETTINGS);
  expect(settings).toMatchObject({ ruleset: 'nibbles', muted: true, soloKeys: { up: ['KeyI'] } });
  expect(rememberedSetup(settings, 'nibbles').rules).toMatchObject({ wrap: true, speed: 20 });
  expect((await new BestScores(storage).load()).bestUnder(rememberedSetup(settings, 'nibbles'))).toBe(41);
  expect(warn).not.toHaveBeenCalled();
});

test('the frozen version 1 runs still open', async () => {
  const { runs } = await openStorage({ runs: fixture('runs-1.json') }).storage.load(RUNS);
  expect(makeCsv(runs)).toBe('run,seconds,count,score\ndqn-basic,0.000,0,0.1\ndqn-basic,0.125,5000,31.5\n');
});

test.each([
  ['broken text', '{"format": "serpentry-scores", '],
  ['a wrong shape', '{"format": "serpentry-scores", "version": 1, "best": {"a": "b"}}'],
  ['something that is not text', { best: 7 }],
])('%s is set aside, not written over', async (_, value) => {
  const { storage, stored, warn } = openStorage({ scores: value });
  expect(await storage.update(SCORES, withBest('a', 1))).toEqual({ best: { a: 1 } });
  expect([...stored].find(([key]) => key.startsWith('unreadable-scores'))[1]).toBe(value);
  expect(warn).toHaveBeenCalledOnce();
});

test('what a newer release stored stays where it is, and play goes on without it', async () => {
  const newer = { scores: '{"format": "serpentry-scores", "version": 9}', 'map-a': '; serpentry-map 9 4x4' };
  const { storage, stored, warn } = openStorage(newer);
  await storage.update(SCORES, withBest('a', 1));
  expect(await storage.load(SCORES)).toEqual({ best: { a: 1 } });
  expect(await storage.readAll('map-', parseMap)).toEqual([]);
  expect(Object.fromEntries(stored)).toEqual(newer);
  expect(warn.mock.calls.flat()).toEqual(Array(2).fill(expect.stringContaining('from a newer Serpentry')));
});

test('settings with rules that cannot work are set aside', async () => {
  const { storage, warn } = openStorage({
    settings: fixture('settings-1.json').replace('speed=20', 'speed=-1'),
  });
  expect(await storage.load(SETTINGS)).toBe(SETTINGS.initial);
  expect(warn.mock.calls[0][0]).toContain('set aside');
});

test('what could not be read is never written over', async () => {
  const { storage, stored } = openStorage({ scores: 'precious' }, { get: fail });
  await storage.update(SCORES, withBest('a', 1));
  expect([...stored]).toEqual([['scores', 'precious']]);
});

test('without storage, things last until the program ends, with one warning', async () => {
  const { storage, warn } = openStorage({}, { get: fail, set: fail, delete: fail, keys: fail });
  await storage.update(SCORES, withBest('a', 1));
  await storage.update(SCORES, withBest('b', 2));
  await saveReplay(storage, parseReplay(fixture('replay-1-solo.json')), 5);
  expect(await storage.load(SCORES)).toEqual({ best: { a: 1, b: 2 } });
  expect((await openGame(storage, 5)).result.seed).toBe(7);
  expect(warn).toHaveBeenCalledOnce();
});

test("one window's update keeps another's", async () => {
  const { storage, backend } = openStorage();
  await storage.load(SCORES);
  await new Storage(backend, () => {}).update(SCORES, withBest('a', 1));
  expect(await storage.update(SCORES, withBest('b', 2))).toEqual({ best: { a: 1, b: 2 } });
});

test('the history keeps the latest games', async () => {
  const { storage } = openStorage();
  const replay = parseReplay(fixture('replay-1-solo.json'));
  for (let game = 0; game <= HISTORY_LENGTH; game++) await saveReplay(storage, replay, 1000 + game);
  const times = (await pastGames(storage)).map(({ time }) => time);
  expect([times.length, times[0], times.at(-1)]).toEqual([HISTORY_LENGTH, 1000 + HISTORY_LENGTH, 1001]);
});

test("each set of rules has its own best score, and a bot's counts for nothing", async () => {
  const game = (bot, score) => ({ result: { snakes: [{ bot, score }] } });
  const classic = defaultSetup('classic');
  const games = [game(null, 5), game(null, 3), game('greedy', 50)];
  const { storage } = openStorage();
  const book = new BestScores(storage);
  expect(games.map((played) => book.enter(classic, played))).toEqual([true, false, false]);
  const later = await new BestScores(storage).load();
  expect(['speed=8', 'speed=9'].map((query) => later.bestUnder(parseSetup(query)))).toEqual([5, 0]);
});
