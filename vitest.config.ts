import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    projects: [
      { extends: true, test: { name: 'unit', include: ['src/**/*.test.ts'] } },
      { extends: true, test: { name: 'product', include: ['test/**/*.test.ts'] } },
    ],
    setupFiles: ['test/support/setup.ts'],
    // Tests leave nothing global changed, so files can share their modules, which saves a second for each.
    isolate: false,
    silent: 'passed-only',
    // Rounds and pages play in real time, so a worker often only waits.
    maxWorkers: '150%',
    testTimeout: 60_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 15_000 } },
  },
});
