import { expect, test } from 'vitest';
import { click, dropFile, pressKeys, sees, useApp, visit } from '../support/pages/browser.ts';
import { describeWith } from '../support/tools.ts';

describeWith('chromium', 'forms', () => {
  const open = useApp();

  test.each([
    ['#/play', 'Growth', (page) => click(page, 'Close'), 'Not changed: Growth must be'],
    ['#/battle', 'Seed', (page) => pressKeys(page, 'Escape'), 'Not changed: Seed must be'],
  ])('on %s a bad %s is not dropped without a word', async (address, label, close, message) => {
    const page = await open(address);
    await click(page, 'Rules');
    await page.getByLabel(label, { exact: true }).pressSequentially('-5');
    await close(page);
    await sees(page, message);
  });

  test('a value that is typed counts on Escape, and a correction as it is typed', async () => {
    const page = await open();
    await click(page, 'Rules');
    await page.getByLabel('Growth').fill('0');
    await pressKeys(page, 'Tab');
    await sees(page, 'Growth must be');
    await page.getByLabel('Growth').fill('4');
    await sees(page, /^(?!.*Growth must be)/s);
    await page.getByLabel('Speed', { exact: true }).fill('9');
    await pressKeys(page, 'Escape');
    await sees(page, 'Rules (2)');
  });

  test('a refused map is named beside the list, which goes back to what is so', async () => {
    const page = await open('#/maps');
    await dropFile(page, 'cell.txt', '####\n#..#\n####\n####\n');
    await click(page, 'Save');
    await sees(page, 'Saved as');
    await visit(page, 'battle');
    await page.getByLabel('Map').selectOption({ label: 'cell' });
    await sees(page, 'The map cannot be cell: The map has no room');
    expect(await page.getByLabel('Map').inputValue()).toBe('none');
  });

  test('Share carries the bot being watched', async () => {
    const page = await open('#/play?speed=1&watch=hunter');
    await click(page, 'Share');
    const friend = await open(await page.getByLabel('Link').inputValue());
    expect(await friend.getByLabel('Player').inputValue()).toBe('hunter');
  });

  test('a battle link leaves a seat for the person, and their remembered bots as they were', async () => {
    const page = await open('#/battle');
    const choose = (group, name) =>
      page.getByRole('group', { name: group }).getByRole('button', { name }).click();
    await choose('Snakes', '4');
    await choose('Bots', '3');
    await page.goto(`${page.url()}?ruleset=battle`);
    await sees(page, /Green(?!.*Red).*Alone, you can use WASD/s);
    await page.goto(`${page.url()}&players=4`);
    await sees(page, /Yellow.*Alone, you can use WASD/s);
  });
});
