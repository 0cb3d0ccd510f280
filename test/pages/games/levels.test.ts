import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseLevel } from '../../../src/play/level.ts';
import { Match } from '../../../src/play/match/match.ts';
import { seatsFor } from '../../../src/play/match/round.ts';
import { saveMatch } from '../../../src/play/match/saved.ts';
import { keyOf } from '../../../src/storage/levels.ts';
import { easyLevel, LEVEL_TEXTS } from '../../support/games/levels.ts';
import {
  button,
  click,
  downloaded,
  dropFile,
  openSetup,
  pressKeys,
  reaches,
  secondTab,
  sees,
  useApp,
  visit,
} from '../../support/pages/browser.ts';
import { stallStorage } from '../../support/pages/failing-storage.ts';
import { DEVICES, expectFits } from '../../support/pages/layout.ts';
import { describeWith } from '../../support/tools.ts';

/** Leaves a level unfinished just after its proof's last turn, from where going straight on wins it. */
function nearlyWon(number) {
  const level = parseLevel(LEVEL_TEXTS[number - 1]);
  const match = new Match({ ...level, seats: seatsFor(level.setup.rules) });
  match.round.catchUp([level.proof], level.proof.steps.at(-1) - 1, () => true);
  match.phase = 'paused';
  const about = {
    id: '1',
    time: 1,
    page: 'levels',
    query: keyOf(level),
    isOpen: true,
    summary: '',
    isNewBest: false,
  };
  const saved = JSON.stringify({
    format: 'serpentry-unfinished',
    version: 2,
    ...about,
    state: saveMatch(match),
  });
  return {
    before: `if (!localStorage.isSet) localStorage['serpentry-unfinished-1'] = localStorage.isSet = ${JSON.stringify(saved)}`,
    lastKey: ['ArrowUp', 'ArrowDown', 'ArrowLeft', 'ArrowRight'][level.proof.turns.at(-1)],
  };
}

describeWith('chromium', 'the Levels page', () => {
  const openApp = useApp();

  test('a win keeps its stars and its replay though the page closes before they are stored', async () => {
    const { before, lastKey } = nearlyWon(2);
    const page = await openApp('#/levels?n=2', { before });
    await reaches(page, 'paused');
    await page.evaluate(stallStorage);
    await pressKeys(page, lastKey);
    await reaches(page, 'over');
    await page.reload();
    await page.goto(`${openApp.url()}#/levels`);
    await sees(page, '3 of 90 stars');
    await visit(page, 'replays');
    await sees(page, 'Four posts');
    await expect.poll(() => page.evaluate(() => Object.keys(localStorage).join())).not.toContain('unwritten');
  });

  describe.each(DEVICES)('on a $name', (device) => {
    test('a level is resumed and won, unlocks a look, counts in another tab, and leads on', async () => {
      const { before, lastKey } = nearlyWon(2);
      const page = await openApp('#/levels?n=2', { reducedMotion: 'reduce', ...device.options, before });
      const fits = (state) => expectFits(page, device, `levels-${state}`);
      await reaches(page, 'paused');
      await pressKeys(page, lastKey);
      await button(page, /Next/).waitFor();
      await page.locator('.card').getByRole('img', { name: '3 of 3 stars' }).waitFor();
      await sees(page, 'Unlocked the ladybird snake');
      await fits('won');
      await click(page, 'Use it');
      await button(page, 'In use').blur();

      await pressKeys(page, 'Enter');
      await sees(page, 'Level 3: Orchard');
      await page.goBack();
      await sees(page, 'Level 2: Four posts');
      await button(page, 'Ghost').waitFor();
      await fits('ready');
      const other = await secondTab(page, '#/levels');
      await sees(other, '3 of 90 stars. 12 more for the lagoon board');
      if (device !== DEVICES[0]) return;

      await visit(other, 'play');
      await openSetup(other, /^Looks/);
      await sees(other, /Royal\s+Win 30 stars/);
      await click(other, 'royal');
      expect(await button(other, 'ladybird').getAttribute('aria-pressed')).toBe('true');
    });

    test('the list leads to a level, and that to its solution', async () => {
      const page = await openApp('#/levels', { reducedMotion: 'reduce', ...device.options });
      await expectFits(page, device, 'levels-list');
      await page.getByRole('link', { name: /Four posts/ }).click();
      await click(page, 'Solution');
      await reaches(page, 'playing');
      await pressKeys(page, 'End');
      await sees(page, '8/8');
      await expectFits(page, device, 'levels-solution');
    });
  });

  test('a level is made in the editor, proved, downloaded, and shared with someone else', async () => {
    const [phone] = DEVICES;
    const page = await openApp('#/maps?map=9x9_81f&name=Mine', { reducedMotion: 'reduce', ...phone.options });
    await click(page, 'Level');
    await page.getByLabel('Seed').fill('19');
    await page.getByLabel('Goal').fill('0');
    await click(page, 'Keep and play');
    await sees(page, 'The goal must be a whole number');
    await expectFits(page, phone, 'levels-form');
    await page.getByLabel('Goal').fill('1');
    await button(page, 'Keep and play').dblclick();
    await sees(page, 'Win it to prove it');

    await pressKeys(page, 'ArrowDown');
    await sees(page, 'Hit a wall');
    await pressKeys(page, 'KeyR');
    await reaches(page, 'ready');
    await pressKeys(page, 'ArrowUp');
    await sees(page, 'Proved');
    await expectFits(page, phone, 'levels-proved');
    await click(page, 'Share');
    const link = await page.getByLabel('Link').inputValue();
    await page.reload();
    await click(page, 'Details');
    const file = readFileSync(await downloaded(page, 'Download'), 'utf8');
    expect(JSON.parse(file)).toMatchObject({ title: 'Mine', stars: { three: 1 }, proof: '1U1' });

    const friend = await openApp(`${link}).`);
    await button(friend, 'Solution').waitFor();
    await friend.goto(link.slice(0, -9));
    await sees(friend, 'cut short or altered');
  });

  test('a file with a false proof opens unproved, and can be changed and deleted', async () => {
    const page = await openApp('#/levels');
    await dropFile(page, 'up.json', easyLevel({ proof: '1D' }));
    await sees(page, /Straight up.*its proof does not win three stars/s);
    expect(await button(page, 'Solution').count()).toBe(0);

    await click(page, 'Details');
    await click(page, 'Walls');
    await click(page, 'Level');
    await page.getByLabel('Goal').fill('2');
    await click(page, 'Replace and play');
    await sees(page, /0\/2.*Win it to prove it/s);
    await click(page, 'Details');
    await click(page, 'Delete');
    await click(page, 'Delete');
    await sees(page, 'Your levels');
    expect(await page.getByRole('link', { name: /Straight up/ }).count()).toBe(0);
  });
});
