import { defineConfig, type UserConfig } from 'vite';

const app: UserConfig = {
  root: 'src/web',
  // Relative addresses let the built app live under any path of any static host.
  base: './',
  worker: { format: 'es' },
  build: { outDir: '../../dist/web', emptyOutDir: false, license: { fileName: 'licenses.md' } },
};

/** Bundled, because a call from one module to another costs the engine's step a fifth of its speed. */
const libraryAndCommand: UserConfig = {
  build: {
    outDir: 'dist/lib',
    target: 'node20',
    rolldownOptions: {
      input: {
        engine: 'src/engine/index.ts',
        bots: 'src/bots/index.ts',
        learn: 'src/learn/index.ts',
        devices: 'src/devices/index.ts',
        synth: 'src/web/synth/module/index.ts',
        handheld: 'src/handheld/index.ts',
        cli: 'src/cli/main.ts',
        'run-worker': 'src/cli/batch/worker.ts',
        'bot-hooks': 'src/cli/own-bot/hooks.ts',
        'bot-trial': 'src/cli/own-bot/trial-worker.ts',
        'train-worker': 'src/cli/train-worker.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        // Reading files needs a validation library, which a command that reads none should not load.
        codeSplitting: {
          groups: [{ name: 'core', test: /src[\\/](bots|engine)[\\/](?!index|document|replay)/ }],
        },
      },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? libraryAndCommand : app));
