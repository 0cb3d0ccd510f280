import { expect, test } from 'vitest';
import { fixture } from '../../../test/support/cli/command.ts';
import { MAX_UNFINISHED, UnfinishedGames } from './unfinished.ts';

function webStorage(entries = {}) {
  const items = new Map(Object.entries(entries));
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index],
    getItem: (key) => items.get(key) ?? null,
    setItem: (key, text) => items.set(key, text),
    removeItem: (key) => items.delete(key),
  };
}

const gameOf = (id, time, state = '') => ({
  id,
  time,
  state,
  page: 'play',
  query: '',
  isOpen: true,
  summary: '',
  isNewBest: false,
});
const idsIn = (games) => games.list('play').map(({ id }) => id);

test('the frozen version 1 still opens, and a newer one is left alone', () => {
  const newer = '{"format": "serpentry-unfinished", "version": 3}';
  const shared = webStorage({
    'serpentry-unfinished-1-2': fixture('unfinished-1.json'),
    'serpentry-unfinished-x': newer,
  });
  expect(new UnfinishedGames(webStorage(), shared).list('battle')).toMatchObject([
    { state: fixture('match-1.json') },
  ]);
  expect(shared.getItem('serpentry-unfinished-x')).toBe(newer);
});

test("a tab comes back to its own game, and giving it up leaves another tab's continuation", () => {
  const shared = webStorage();
  const [one, two] = [1, 2].map(() => new UnfinishedGames(webStorage(), shared));
  one.save(gameOf('a', 1), true);
  two.save(gameOf('b', 2), true);
  expect([idsIn(one), idsIn(two)]).toEqual([
    ['a', 'b'],
    ['b', 'a'],
  ]);
  two.save(gameOf('a', 3, 'played on'), true);
  one.discard(gameOf('a', 1));
  expect(one.list('play')[0].state).toBe('played on');
});

test("the oldest go, but never for a bot's game", () => {
  const shared = webStorage();
  const games = new UnfinishedGames(webStorage(), shared);
  for (let time = 0; time <= MAX_UNFINISHED; time++) games.save(gameOf(`${time}`, time), true);
  games.save(gameOf('bot', 99), false);
  const kept = idsIn(new UnfinishedGames(webStorage(), shared));
  expect([kept.length, kept[0], kept.at(-1)]).toEqual([MAX_UNFINISHED, `${MAX_UNFINISHED}`, '1']);
});
