import { describe, test } from 'vitest';
import which from 'which';

/** A suite that needs a system program. Without it the suite is skipped, except in CI, where that fails. */
export function describeWith(program, title, suite) {
  const missing = `${program} is not on PATH; install it, for instance with "sudo apt-get install ${program}"`;
  if (which.sync(program, { nothrow: true })) {
    describe(title, suite);
  } else if (process.env.CI) {
    test(title, () => {
      throw new Error(missing);
    });
  } else {
    console.warn(`Skipping "${title}": ${missing}`);
    test.skip(`${title} (${missing})`, () => {});
  }
}
