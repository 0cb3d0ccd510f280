import { expect, test } from 'vitest';
import { button, click, pressKeys, secondTab, sees, useApp, visit } from '../support/browser.ts';
import { describeWith } from '../support/tools.ts';

const own = (page) =>
  page
    .locator('.gallery li')
    .filter({ hasText: /Yours|Not saved/ })
    .locator('h2')
    .allInnerTexts();
const expectOwn = (page, ...names) =>
  expect.poll(async () => (await own(page)).map((text) => text.replace(' 40x30', ''))).toEqual(names);
const inCard = (page, name, action) =>
  page.getByRole('listitem', { name, exact: true }).getByRole('button', { name: action }).first().click();

/** A wall of one cell, some way from the middle. */
async function draw(page, key = 'ArrowLeft') {
  await page.locator('.status').first().click();
  await pressKeys(page, key, 'KeyS', 'KeyS');
}

async function saveAs(page, name, shown = name) {
  await page.getByLabel('Name').fill(name);
  await button(page, 'Save').dblclick();
  await sees(page, `Saved as “${shown}”`);
  await click(page, 'All maps');
}

async function makeMap(page, name, shown) {
  await click(page, 'New map');
  await draw(page);
  await saveAs(page, name, shown);
}

describeWith('chromium', 'keeping maps', () => {
  const open = useApp();

  test('a namesake is never replaced, a rename moves, and a recovered draft keeps its name', async () => {
    const page = await open('#/maps');
    await makeMap(page, 'Fort');
    await makeMap(page, 'Fort', 'Fort 2');
    await inCard(page, 'Fort 2', 'Edit');
    await saveAs(page, 'Moat');
    await expectOwn(page, 'Fort', 'Moat');

    const watcher = await secondTab(page, '#/maps');
    await inCard(page, 'Fort', 'Edit');
    await draw(page, 'ArrowUp');
    await expectOwn(watcher, 'Fort', 'Fort', 'Moat');
    await page.reload();
    await click(page, 'Continue editing');
    await saveAs(page, 'Fort');
    await expectOwn(page, 'Fort', 'Moat');
  });

  test('Battle plays the edited map, and Clear asks first', async () => {
    const page = await open('#/maps');
    await makeMap(page, 'Fort');
    await visit(page, 'battle');
    await page.getByLabel('Map').selectOption({ label: 'Fort' });
    await visit(page, 'maps');
    await inCard(page, 'Fort', 'Edit');
    await pressKeys(page, 'KeyC');
    await click(page, 'Keep it');
    expect(await button(page, 'Undo').isDisabled()).toBe(true);
    await draw(page, 'ArrowUp');
    await saveAs(page, 'Fort');
    await visit(page, 'battle');
    await expect
      .poll(() => page.getByLabel('Map').evaluate((list) => list.selectedOptions[0].text))
      .toBe('Fort');
  });

  test('a shared map keeps its name, and is kept once however often it is opened', async () => {
    const page = await open('#/maps');
    await click(page, 'New map');
    await draw(page);
    await page.getByLabel('Name').fill('Fort & moat');
    await click(page, 'Share');
    const link = await page.getByLabel('Link').inputValue();
    const friend = await open('#/maps');
    for (const _ of [1, 2]) await button(await secondTab(friend, link), 'Save').waitFor();
    await expectOwn(friend, 'Fort & moat');
    await click(friend, 'Continue editing');
    await saveAs(friend, 'Fort & moat');
    await sees(friend, 'Yours');
  });

  test('with storage full, a map is not called saved', async () => {
    const before = () => {
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('', 'QuotaExceededError');
      };
    };
    const page = await open('#/maps', { before });
    await click(page, 'New map');
    await draw(page);
    await click(page, 'Save');
    await sees(page, 'The map is not saved; Download keeps it as a file. Storage is full.');
    await click(page, 'All maps');
    await sees(page, 'Save your changes?');
  });
});
