import { describe, test } from 'vitest';
import { button, click, pressKeys, reaches, sees, useApp } from '../../support/pages/browser.ts';
import { DEVICES, expectFits } from '../../support/pages/layout.ts';
import { describeWith } from '../../support/tools.ts';

describeWith('chromium', 'the arena at every size', () => {
  const openApp = useApp();

  describe.each(DEVICES)('on a $name', (device) => {
    async function open(address) {
      const page = await openApp(address, { reducedMotion: 'reduce', ...device.options });
      return { page, fits: (state) => expectFits(page, device, state) };
    }

    test('sixteen snakes fit in every state', async () => {
      const { page, fits } = await open(
        '#/battle?ruleset=arena-royale&players=16&hazard-every=3&speed=30&seed=1',
      );
      await fits('arena-setup');
      await click(page, /Start/);
      await reaches(page, 'countdown');
      await pressKeys(page, 'KeyP');
      await fits('arena-start');
      await pressKeys(page, 'Escape');
      await click(page, 'Watch bots');
      await reaches(page, 'ready');
      await pressKeys(page, 'Space');
      await reaches(page, 'playing');
      await pressKeys(page, 'Enter');
      await button(page, /Next round/).waitFor();
      await fits('arena-over');
    });

    test('so do health in a small arena, and beside all of a solo game’s figures', async () => {
      const { page, fits } = await open('#/battle?ruleset=arena&players=4&seed=2');
      await click(page, 'Watch bots');
      await reaches(page, 'ready');
      await pressKeys(page, ...Array(5).fill('Period'));
      await fits('arena-four');
      await page.goto(page.url().replace(/#.*/, '#/play?health=500&foods=5&lives=3&step-limit=9000&wrap=on'));
      await sees(page, 'Health');
      await pressKeys(page, 'ArrowRight');
      await sees(page, /Health\s+49\d/);
      await click(page, 'Pause');
      await fits('play-health');
    });
  });
});
