import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI } from '../support/app.ts';
import { scratch } from '../support/cli/command.ts';
import { straightReplay } from '../support/games/replay.ts';
import { button, click, dropFile, expectAccessible, sees, useApp } from '../support/pages/browser.ts';
import { describeWith } from '../support/tools.ts';

test('the command shows how far a long check has got, and Ctrl-C ends it', async () => {
  const file = join(scratch(), 'long.json');
  writeFileSync(file, straightReplay(1e8, { rules: { wrap: 'on', prize: 'running' } }));
  const child = spawn(process.execPath, [CLI, 'replay', file, '--json']);
  onTestFinished(() => void child.kill());
  expect(`${await once(child.stderr, 'data')}`).toMatch(/^Checking: \d+%/);
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
});

describeWith('chromium', 'a long replay on the page', () => {
  const open = useApp();

  test('its check shows progress, and can be cancelled', async () => {
    const page = await open('#/replays');
    await dropFile(page, 'long.json', straightReplay(1e8));
    await page.getByRole('progressbar').waitFor();
    await click(page, 'Cancel');
    await page.getByRole('progressbar').waitFor({ state: 'detached' });
    expect(await page.locator('.transport').count()).toBe(0);
    await expectAccessible(page);
  });

  test('it can be wound to its end, and its GIF can be cancelled', async () => {
    const page = await open('#/replays');
    await dropFile(page, 'long.json', straightReplay(5e6));
    await click(page, 'To the end');
    await sees(page, '5000000 / 5000000');
    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await click(page, 'GIF');
    await button(page, /^Cancel/).dispatchEvent('click');
    await button(page, 'GIF').waitFor();
    expect(downloads).toEqual([]);
  });

  test('damage that only playing finds is named', async () => {
    const page = await open('#/replays');
    await dropFile(page, 'long.json', straightReplay(100_000, {}, { end: 'crashed' }));
    await sees(page, /long.json: this replay is damaged/i);
  });
});
