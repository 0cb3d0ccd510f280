import { gzipSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { launchChromium, serve } from '../../test/support/app.ts';
import type { Figure } from '../figures.ts';

const WATCH_MS = 5000;

export async function* measure(): AsyncGenerator<Figure> {
  const [server, browser] = await Promise.all([serve(), launchChromium()]);
  try {
    const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
    yield await scriptSize(page, server.url);
    yield await frameRate(page, server.url);
  } finally {
    await browser.close();
    server.stop();
  }
}

async function scriptSize(page: Page, url: string): Promise<Figure> {
  const scripts: Promise<Buffer>[] = [];
  page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.body()));
  await page.goto(url, { waitUntil: 'networkidle' });
  await page.locator('[data-phase=ready]').waitFor();
  const kilobytes =
    (await Promise.all(scripts)).reduce((sum, script) => sum + gzipSync(script).length, 0) / 1000;
  return {
    what: 'Play page script, gzipped',
    measured: `${kilobytes.toFixed(1)} KB`,
    target: '100 KB',
    met: kilobytes <= 100,
  };
}

/** A bot at the top speed and growth, so that the snake is a thousand cells long within seconds. It cannot die. */
async function frameRate(page: Page, url: string): Promise<Figure> {
  await page.goto(`${url}#/play?size=256x256&speed=1000&growth=100&peaceful=true&seed=1`);
  await page.getByLabel('Player').selectOption('greedy');
  const frames = await page.evaluate<number>(`new Promise((resolve) => {
    let frames = 0;
    requestAnimationFrame(function count() { frames++; requestAnimationFrame(count); });
    setTimeout(() => resolve(frames), ${WATCH_MS});
  })`);
  if ((await page.locator('.stage').getAttribute('data-phase')) !== 'playing')
    throw new Error('The game ended early');
  const rate = (1000 * frames) / WATCH_MS;
  return {
    what: 'Frames on 256x256',
    measured: `${rate.toFixed(1)} a second`,
    target: '60',
    met: rate >= 59.5,
  };
}
