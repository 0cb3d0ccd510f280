import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { json, scratch, serpentry } from '../../support/cli/command.ts';
import {
  button,
  click,
  downloaded,
  dropFile,
  openSetup,
  PHONE,
  pressKeys,
  reaches,
  reloadWhenStored,
  sees,
  useApp,
} from '../../support/pages/browser.ts';
import { describeWith } from '../../support/tools.ts';

const fightersIn = (page) => page.locator('.fighters strong').allInnerTexts();

describeWith('chromium', 'the arena on the Battle page', () => {
  const open = useApp();

  test('each ruleset keeps its snakes, the people stay, and the choice is remembered', async () => {
    const page = await open('#/battle');
    await openSetup(page, 'Royale', 'Done');
    const colours = () =>
      page.$$eval('.fighters .face rect', (heads) => heads.map((head) => head.getAttribute('fill')));
    const [own] = await colours();
    for (let snakes = 2; snakes < 6; snakes++) await click(page, 'More snakes');
    await expect
      .poll(async () => (await colours()).map((colour) => colour === own))
      .toEqual([true, ...Array(5).fill(false)]);
    await click(page, 'Normal Pip');
    await page.getByLabel('Change all the bots').check();
    await click(page, 'Easy bot');
    await openSetup(page, 'Battle', 'Done');
    expect(await fightersIn(page)).toEqual(['You', 'Easy bot']);
    await openSetup(page, 'Royale', 'Done');
    await reloadWhenStored(page);
    await sees(page, /Royale.*You\s+W A S D/s);
    expect(await fightersIn(page)).toEqual([
      'You',
      'Easy Pip',
      'Easy Moe',
      'Easy Rex',
      'Easy Sol',
      'Easy Sky',
    ]);
  });

  test("one's snake keeps its colour in a replay's graph", async () => {
    const folder = scratch();
    serpentry('run arena --bots greedy,greedy,greedy --record .', folder);
    const replay = JSON.parse(readFileSync(join(folder, 'arena-1.json'), 'utf8'));
    replay.result.snakes[2].bot = null;
    const page = await open('#/battle');
    const own = await page.locator('.fighters .face rect').first().getAttribute('fill');
    await dropFile(page, 'game.json', JSON.stringify(replay));
    const line = page.locator('.chance-graph > path[stroke]').last();
    await expect.poll(() => line.getAttribute('stroke')).toBe(own);
  });

  test('more snakes than fit are refused', async () => {
    const page = await open('#/battle?ruleset=arena&size=5x5&players=6');
    await click(page, 'More snakes');
    await sees(page, 'do not fit on a 5x5 board');
    expect(await fightersIn(page)).toHaveLength(6);
  });

  test('a key back into the neck does nothing, and the result and its replay say what happened', async () => {
    const page = await open('#/battle?ruleset=arena&players=1&size=21x21&seed=2&speed=8');
    await pressKeys(page, 'Enter');
    await reaches(page, 'ready');
    await pressKeys(page, 'Space');
    await page.getByLabel(/health 9\d/).waitFor();
    await pressKeys(page, 'ArrowDown');
    await sees(page, /Game over.*You\s+hit a wall/s);
    await click(page, 'Watch replay');
    const { snakes, steps } = json(['replay', await downloaded(page, 'Download'), '--json']);
    expect([steps, snakes[0].death]).toEqual([20, { step: 20, cause: 'wall', culprit: null }]);
  });

  test('on a phone a link seats one person among bots, and the match outlasts a reload', async () => {
    const page = await open('#/battle?v=2&ruleset=arena-wrapped&players=9&size=25x25&speed=1', PHONE);
    await click(page, /Start/);
    await expect.poll(() => page.getByLabel('You: health').getAttribute('aria-label')).toMatch(/9\d/);
    await page.reload();
    await reaches(page, 'paused');
    const names = await page.locator('.standings .name').allTextContents();
    expect([names.length, names[0]]).toEqual([9, 'You']);
    await click(page, 'Back to the menu');
    await sees(page, 'Unfinished Wrapped');
  });

  test('a solo game shows its health, and says that it starved', async () => {
    const page = await open('#/play?health=4&speed=30&seed=1');
    await sees(page, /Health\s+4/);
    await pressKeys(page, 'ArrowRight');
    await button(page, /Play again/).waitFor();
    await click(page, 'Details');
    await sees(page, /Starved.*Length 3 · 4 steps/s);
  });
});
