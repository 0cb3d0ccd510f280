import { expect, test } from 'vitest';
import {
  button,
  click,
  pressKeys,
  reaches,
  secondTab,
  sees,
  setUp,
  useApp,
  visit,
} from '../../support/pages/browser.ts';
import { stallStorage } from '../../support/pages/failing-storage.ts';
import { describeWith } from '../../support/tools.ts';

/** With this seed the first food lies straight above the head, and the snake then goes round for ever. */
const ENDLESS = '#/play?size=9x9&seed=19&speed=6&wrap=on';

const picture = (page) => page.locator('canvas.board').evaluate((canvas) => canvas.toDataURL());
const STILL = { reducedMotion: 'reduce' };

async function scoreAndPause(page) {
  await pressKeys(page, 'ArrowUp');
  await sees(page, /Score [1-9]/);
  await pressKeys(page, 'KeyP');
  await reaches(page, 'paused');
  return picture(page);
}

async function expectSameGame(page, board) {
  await reaches(page, 'paused');
  await expect.poll(async () => (await picture(page)) === board).toBe(true);
  await sees(page, /Score ([1-9])\s+Best \1/);
}

describeWith('chromium', 'a game under way', () => {
  const open = useApp();

  test('outlasts a reload, another page, Back, other rules and a closed tab, until it is given up', async () => {
    const page = await open(ENDLESS, STILL);
    const board = await scoreAndPause(page);
    const detours = [
      () => page.reload(),
      () => setUp(page, 'Classic'),
      () => visit(page, 'maps').then(() => visit(page, 'play')),
      () => visit(page, 'levels').then(() => page.goBack()),
      () => click(page, 'Watch a bot').then(() => click(page, 'Let me play')),
    ];
    for (const detour of detours) {
      await detour();
      await expectSameGame(page, board);
    }
    const next = await secondTab(page, '#/replays');
    await page.close({ runBeforeUnload: true });
    await visit(next, 'play');
    await expectSameGame(next, board);

    // The reload comes before its replay can be stored.
    await next.evaluate(stallStorage);
    await click(next, 'New game');
    await next.reload();
    await reaches(next, 'ready');
    await visit(next, 'replays');
    await sees(next, /Score [1-9] · Unfinished/);
  });

  test('a reload in full flight comes back paused, and the record is still this game’s', async () => {
    const page = await open('#/play?size=9x9&seed=19&speed=1.5');
    await pressKeys(page, 'ArrowUp');
    await sees(page, /Score 1/);
    await page.reload();
    await reaches(page, 'paused');
    await pressKeys(page, 'ArrowUp');
    await sees(page, 'New best!');
    await click(page, 'Watch replay');
    await click(page, 'Back');
    await sees(page, /New best!.*Play again/s);
    await click(page, 'Share');
    expect(await page.getByLabel('Link').inputValue()).toContain('size=9x9&speed=1.5&seed=19');
  });

  test("one tab sees another's best, and claims none below it", async () => {
    const page = await open('#/play?size=9x9&seed=19&speed=20');
    const other = await secondTab(page, page.url());
    await pressKeys(other, 'ArrowUp');
    await sees(other, 'New best!');
    await sees(page, 'Best 1');
    await page.bringToFront();
    await pressKeys(page, 'ArrowUp');
    await sees(page, /Game over\s+1\s+Hit a wall/);
  });

  test('finished in one tab, it ends in the other that showed it, and no reload brings it back', async () => {
    const page = await open('#/play?size=9x9&seed=19&speed=3', STILL);
    await scoreAndPause(page);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    const other = await secondTab(page, page.url());
    await reaches(other, 'paused');
    await pressKeys(other, 'ArrowUp');
    await reaches(other, 'over');
    await reaches(page, 'ready');
    for (const tab of [page, other]) {
      await tab.reload();
      await reaches(tab, 'ready');
    }
  });

  test("a match's tally outlasts Escape, a reload and another match", async () => {
    const page = await open('#/battle?ruleset=battle&seed=1&size=12x8&speed=60');
    await pressKeys(page, 'Enter');
    await button(page, /Next round/).waitFor();
    await page.reload();
    await sees(page, 'Round 2');
    expect(await page.getByLabel('1 of 3 rounds won').count()).toBe(1);
    await visit(page, 'maps');
    await visit(page, 'battle');
    await click(page, /^Resume/);
    await sees(page, 'Round 2');
    await pressKeys(page, 'Escape');
    await sees(page, 'Unfinished: 1–0 in round 2');
    await click(page, 'Watch bots');
    await click(page, 'One step');
    await pressKeys(page, 'Escape');
    await page.reload();
    await sees(page, 'Unfinished: 1–0 in round 2');
    await pressKeys(page, 'Enter');
    await sees(page, 'Round 2');
    expect(await page.getByLabel('1 of 3 rounds won').count()).toBe(1);
    await pressKeys(page, 'Escape');
    await click(page, 'Discard');
    await button(page, /^Start/).waitFor();
  });
});
