import { existsSync } from 'node:fs';
import { describe, test } from 'vitest';
import which from 'which';

export const MICROPYTHON_HEX = '/usr/share/firmware-microbit-micropython/firmware.hex';

const PACKAGES = {
  'arm-none-eabi-gcc': 'gcc-arm-none-eabi',
  [MICROPYTHON_HEX]: 'firmware-microbit-micropython',
  WebKitWebDriver: 'webkit2gtk-driver',
  Xvfb: 'xvfb',
};

/** A suite that needs system programs or files. Without them the suite is skipped, except in CI, where that fails. */
export function describeWith(needs, title, suite) {
  const absent = [needs]
    .flat()
    .filter((need) => !(need.startsWith('/') ? existsSync(need) : which.sync(need, { nothrow: true })));
  const packages = absent.map((need) => PACKAGES[need] ?? need).join(' ');
  const missing = `missing ${absent.join(', ')}; on Debian, run "sudo apt-get install ${packages}"`;
  if (absent.length === 0) {
    describe(title, suite);
  } else if (process.env.CI) {
    test(title, () => {
      throw new Error(missing);
    });
  } else {
    process.stderr.write(`Skipping "${title}": ${missing}\n`);
    test.skip(`${title} (${missing})`, () => {});
  }
}
