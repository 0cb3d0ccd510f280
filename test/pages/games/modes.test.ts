import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import {
  button,
  click,
  closeDialogs,
  downloaded,
  openSetup,
  PHONE,
  pressKeys,
  pressPad,
  reaches,
  sees,
  setUp,
  useApp,
  visit,
  withGamepads,
} from '../../support/pages/browser.ts';
import { DEVICES, expectFits } from '../../support/pages/layout.ts';
import { describeWith } from '../../support/tools.ts';

const pictureOf = (canvas) => canvas.evaluate((element) => element.toDataURL());
// A canvas has no width until it is first painted, which waits for a frame.
const firstMode = (page) =>
  page.getByRole('dialog', { name: 'Modes' }).locator('.sample').first().and(page.locator('[width]'));
const isTurned = async (page) => {
  const { width, height } = await page.locator('.board').boundingBox();
  return height > width;
};

const TALL_PHONE = { ...PHONE, viewport: { width: 390, height: 780 } };

describeWith('chromium', 'modes and looks', () => {
  const open = useApp();

  describe.each(DEVICES)('on a $name', (device) => {
    test('modes blend, a pair that cannot work says why, and the pictures keep still', async () => {
      const page = await open('#/play?seed=1', { reducedMotion: 'reduce', ...device.options });
      await openSetup(page, /^Modes/);
      for (const name of [/^Poison/, /^Sprint/]) await click(page, name);
      await sees(page, /Poison \+ Sprint.*cannot be a sprint/s);
      const picture = await pictureOf(firstMode(page));
      await expectFits(page, device, 'modes');
      expect(await pictureOf(firstMode(page))).toBe(picture);
      await closeDialogs(page);
      await sees(page, /Poison \+ Sprint\s+Score\s+0\s+Time\s+1:00/);
      await openSetup(page, /^Looks/);
      await button(page, 'tiger').waitFor();
      await expectFits(page, device, 'looks');
    });
  });

  test('the pictures move, and a surprise, a speed and a look are remembered and backed up', async () => {
    const page = await open();
    await openSetup(page, 'Fast', /^Modes/);
    const picture = await pictureOf(firstMode(page));
    await expect.poll(() => pictureOf(firstMode(page))).not.toBe(picture);
    await click(page, 'Surprise me');
    await sees(page, / \+ /);
    const blend = await page.locator('.blend p').innerText();
    await closeDialogs(page);
    await setUp(page, /^Looks/, 'dusk');
    await visit(page, 'keep');
    const { items } = JSON.parse(readFileSync(await downloaded(page, 'Export'), 'utf8'));
    expect(JSON.parse(items.settings).looks.board).toBe('dusk');
    await visit(page, 'play');
    await page.reload();
    await openSetup(page);
    expect(await button(page, 'Fast').getAttribute('aria-pressed')).toBe('true');
    await click(page, /^Modes/);
    await sees(page, blend);
  });

  test('Battle has the gallery too', async () => {
    const page = await open('#/battle');
    await openSetup(page, 'Modes', 'Portals', 'Done');
    await sees(page, /Battle \+ Portals.*Portals \+ Running food.*Rules \(1\)/s);
  });

  test('the best is marked when an earlier one falls, and a result names its cause', async () => {
    // With this seed there is one food straight above the head, and more than one straight ahead.
    const page = await open('#/play?size=9x9&foods=20&speed=20&seed=3');
    await pressKeys(page, 'ArrowUp');
    await sees(page, /Game over\s+1\s+New best!\s+Hit a wall/);
    expect(await page.locator('[data-mark=record]').count()).toBe(0);
    await click(page, /again/);
    await pressKeys(page, 'ArrowRight');
    await page.locator('[data-mark=record]').waitFor();
  });

  test('an upright phone turns the board, and every way of steering with it', async () => {
    const page = await open('#/play?seed=1&speed=4&wrap=on&step-limit=14', {
      ...TALL_PHONE,
      before: withGamepads,
    });
    await expect.poll(() => isTurned(page)).toBe(true);
    await button(page, 'Go left').tap();
    await pressKeys(page, 'ArrowDown');
    await pressPad(page, 0, 15);
    await page.mouse.move(200, 350);
    await page.mouse.down();
    await page.mouse.move(200, 300);
    await page.mouse.up();
    await click(page, 'Watch replay');
    const { turns } = JSON.parse(readFileSync(await downloaded(page, 'Download'), 'utf8'));
    expect(turns[0].replace(/[^A-Z]/g, '')).toBe('ULDR');
  });

  test('large arrows leave no room to turn it', async () => {
    const page = await open('', TALL_PHONE);
    await expect.poll(() => isTurned(page)).toBe(true);
    await setUp(page, /^Looks/, 'Large arrows');
    await expect.poll(() => isTurned(page)).toBe(false);
    await reaches(page, 'ready');
  });
});
