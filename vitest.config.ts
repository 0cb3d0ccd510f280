import { defineConfig } from 'vitest/config';

/** LiteRT and MicroPython each leave a global behind. All other tests can share their modules, which is quicker. */
const ISOLATED = ['test/gadgets/litert.test.ts', 'test/gadgets/microbit.test.ts'];

/** It installs from the registry, so it keeps any certificates that the machine adds. */
const PACKAGE = 'test/package.test.ts';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.ts'] } },
      {
        extends: true,
        test: {
          name: 'product',
          include: ['test/**/*.test.ts'],
          exclude: [...ISOLATED, PACKAGE],
          // Reading them can double the time that Node takes to start.
          env: { NODE_EXTRA_CA_CERTS: '' },
        },
      },
      { extends: true, test: { name: 'package', include: [PACKAGE] } },
      { extends: true, test: { name: 'isolated', include: ISOLATED, isolate: true } },
    ],
    isolate: false,
    setupFiles: ['test/support/setup.ts'],
    silent: 'passed-only',
    maxWorkers: '100%',
    testTimeout: 60_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
