import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { damage } from '../../test/support/arbitrary.ts';
import { fixture } from '../../test/support/cli/command.ts';
import { openStorage } from '../../test/support/storage.ts';
import { makeDocument } from '../base/document.ts';
import { InputError } from '../base/errors.ts';
import { parseReplay } from '../engine/replay/check.ts';
import { backUp, finishWrite, makeBackup, parseBackup, restore } from './backup.ts';
import { Collection } from './collection.ts';
import { HISTORY_LENGTH, History } from './history.ts';
import { mergeScores, SCORES } from './scores.ts';
import { SETTINGS } from './settings.ts';

const TEXT = fixture('backup-1.json');

const restoreText = async (storage, text) => restore(storage, parseBackup(text));
const restoreItems = (storage, items) => restoreText(storage, makeBackup({ items }));

test('the frozen backup with an imported replay still opens, and keeps it apart', async () => {
  const { storage } = openStorage();
  await restoreText(storage, fixture('backup-1-imported.json'));
  const { own, imported } = await new History(storage).lists();
  expect(own).toEqual([]);
  expect(imported.map(({ name, value }) => [name, value.result.steps])).toEqual([['1798200000000', 205]]);
});

test('the frozen version 1 backup still opens, whole', async () => {
  const { storage, stored } = openStorage();
  await restoreText(storage, TEXT);
  expect([...stored.keys()]).toEqual(
    Object.keys(JSON.parse(TEXT).items).map((key) =>
      key.replace(/^patch$/, 'patch-my patch').replace('replay-', 'imported-'),
    ),
  );
  expect(await storage.load(SETTINGS)).toMatchObject({ ruleset: 'nibbles', muted: true });
  expect((await new History(storage).get('1798200000000')).value.result.steps).toBe(205);
});

test('whatever is stored comes back on another storage, and restoring it twice changes nothing', async () => {
  const anyText = fc.string({ unit: 'binary' });
  const anyKey = fc.tuple(fc.constantFrom('map-', 'model-my ', 'draft-7-', 'unreadable-'), anyText);
  await fc.assert(
    fc.asyncProperty(
      fc.dictionary(
        anyKey.map((parts) => parts.join('')),
        anyText,
      ),
      async (items) => {
        const text = makeBackup(await backUp(openStorage(items).storage));
        const { storage, stored } = openStorage();
        await restoreText(storage, text);
        await restoreText(storage, text);
        expect(Object.fromEntries(stored)).toEqual(items);
      },
    ),
  );
});

test('nothing is overwritten: an item whose name is taken gets a number, and the better score stays', async () => {
  const scores = (best) => makeDocument(SCORES, { best });
  const [solo, battle] = [fixture('replay-1-solo.json'), fixture('replay-1-battle.json')];
  const { storage, stored } = openStorage({
    'map-a': 'mine',
    'replay-5': solo,
    scores: scores({ a: 9, b: 1 }),
  });
  const theirs = {
    'map-a': 'theirs',
    'model-slime': 'x',
    'replay-5': battle,
    scores: scores({ a: 2, b: 3, c: 4 }),
  };
  await restoreItems(storage, theirs);
  await restoreItems(storage, theirs);

  expect(Object.fromEntries(stored)).toMatchObject({
    'map-a': 'mine',
    'map-a-2': 'theirs',
    'model-slime-2': 'x',
  });
  expect(stored.size).toBe(6);
  expect(await storage.load(SCORES)).toEqual({ best: { a: 9, b: 3, c: 4 } });
  const history = new History(storage);
  expect((await history.get('5')).value.ruleset).toBe('classic');
  expect((await history.get('5.2')).value.ruleset).toBe('battle');
});

describe('with more imported replays than the history holds', () => {
  const text = fixture('replay-1-solo.json').replace(/"bot": "[\w-]+"/, '"bot": null');
  const game = parseReplay(text);
  const texts = Array.from({ length: HISTORY_LENGTH + 20 }, (_, index) => text + ' '.repeat(index + 1));
  const items = Object.fromEntries(texts.map((other, index) => [`replay-${2000 + index}`, other]));

  test.each([
    ['a backup', (storage) => restoreItems(storage, { ...items, 'replay-1000': text })],
    [
      'files',
      async (storage) => {
        for (const file of [...texts, text]) await new History(storage).import(file, 1000);
      },
    ],
  ])('from %s, twice over, the next game deletes nothing', async (_, takeIn) => {
    const { storage } = openStorage({ 'replay-1000': text });
    const history = new History(storage);
    await takeIn(storage);
    await takeIn(storage);
    await history.add(game, 3000);
    expect((await history.list()).map(({ name }) => name)).toEqual(['3000', '1000']);
    expect((await history.imported.list()).map((entry) => entry.text).sort()).toEqual(texts);
  });

  test('stored among the played games by an earlier release, the next game deletes only one', async () => {
    const history = new History(openStorage(items).storage);
    await history.add(game, 3000);
    expect(await history.list()).toHaveLength(texts.length);
  });
});

test('restoring does not copy a game when another from the same millisecond was deleted', async () => {
  const items = { 'imported-5.2': fixture('replay-1-solo.json') };
  const { storage, stored } = openStorage(items);
  await restoreItems(storage, items);
  expect([...stored.keys()]).toEqual(['imported-5.2']);
});

test('games that ended in the same millisecond can go to and fro between two devices', async () => {
  const here = openStorage({ 'replay-5': 'mine', 'replay-5.2': 'theirs' });
  const there = openStorage({ 'replay-5': 'theirs', 'replay-5.2': 'a third' });
  await restoreText(there.storage, makeBackup(await backUp(here.storage)));
  await restoreText(here.storage, makeBackup(await backUp(there.storage)));
  for (const { stored } of [here, there])
    expect([...stored.values()].sort()).toEqual(['a third', 'mine', 'theirs']);
});

test('damaged scores do not spoil a backup, and are still in it', async () => {
  const { items } = await backUp(openStorage({ scores: '{' }).storage);
  expect(Object.entries(items)).toEqual([[expect.stringMatching(/^unreadable-scores/), '{']]);
});

test('what storage refused is in the backup all the same', async () => {
  const { storage } = openStorage({}, { update: () => Promise.reject(new Error('full')) });
  await storage.update(SCORES, () => ({ best: { a: 9 } }));
  await new Collection(storage, { prefix: 'map-', parse: String }).saveOrHold('a', 'mine');
  expect((await backUp(storage)).items).toEqual({
    'map-a': 'mine',
    scores: makeDocument(SCORES, { best: { a: 9 } }),
  });
});

test('a backup or restore that storage cannot complete is an error', async () => {
  const fail = () => Promise.reject(new Error('broken'));
  await expect(backUp(openStorage({ 'map-a': '' }, { get: fail }).storage)).rejects.toThrow(
    'Storage is unavailable (broken)',
  );
  await expect(backUp(openStorage({ 'map-a': '' }, { keys: fail }).storage)).rejects.toThrow(
    'Storage is unavailable',
  );
  await expect(restoreText(openStorage({}, { update: fail }).storage, TEXT)).rejects.toThrow(
    'not all of the backup',
  );
});

test.each([
  [{ 'map-a': '', scores: '{}' }, "the backup's scores: this is not a Serpentry scores file"],
  [{ 'replay-yesterday': '' }, '"items.replay-yesterday" has a wrong value'],
])('%j is refused', async (items, message) => {
  await expect(restoreItems(openStorage().storage, items)).rejects.toThrow(message);
});

test('damage anywhere either restores, or is named and changes nothing', async () => {
  await fc.assert(
    fc.asyncProperty(damage(TEXT), async (text) => {
      const { storage, stored } = openStorage();
      await restoreText(storage, text).catch((error) =>
        expect([error, stored.size]).toEqual([expect.any(InputError), 0]),
      );
    }),
    { numRuns: 300 },
  );
});

test.each(['cut short', 'done after all'])(
  'writes that were %s are stored once at the next start',
  async (fate) => {
    const replay = parseReplay(JSON.parse(TEXT).items['replay-1798200000000']);
    const { storage, stored, backend } = openStorage();
    const score = (best) => storage.update(SCORES, (old) => mergeScores(old, { best }));
    await score({ a: 9, b: 1 });
    const before = Object.fromEntries(stored);
    const writes = [score({ a: 2 }), score({ b: 3 }), new History(storage).add(replay, 5)];
    const { unwritten } = storage;
    await Promise.all(writes);
    expect(storage.unwritten.size).toBe(0);

    const next = fate === 'cut short' ? openStorage(before) : openStorage({}, backend);
    for (const [key, text] of unwritten) await finishWrite(next.storage, key, text);
    expect((await next.storage.load(SCORES)).best).toEqual({ a: 9, b: 3 });
    const { own, imported } = await new History(next.storage).lists();
    expect([own.map(({ name }) => name), imported]).toEqual([['5'], []]);
  },
);
