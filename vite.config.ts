import { resolve } from 'node:path';
import { defineConfig, type Plugin, type UserConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import manifest from './package.json' with { type: 'json' };

const offlineUse = VitePWA({
  injectRegister: false,
  manifest: {
    name: 'Serpentry',
    short_name: 'Serpentry',
    description: 'Snake alone, against friends or against bots',
    theme_color: '#0a1222',
    background_color: '#111c33',
    icons: [192, 512].flatMap((side) =>
      ['any', 'maskable'].map((purpose) => ({ src: `icon-${side}.png`, sizes: `${side}x${side}`, purpose })),
    ),
  },
  includeManifestIcons: false,
  workbox: {
    globPatterns: ['**/*.{html,js,css,svg,png,json,woff2}'],
    // A first visit is served from the cache as soon as that is full, not only from the next visit on.
    clientsClaim: true,
    // Every page is index.html with a hash, whatever a link tracker has put before that.
    navigateFallback: null,
    ignoreURLParametersMatching: [/./],
  },
});

const app: UserConfig = {
  root: 'src/web',
  // Relative addresses let the built app live under any path of any static host.
  base: './',
  plugins: [offlineUse],
  worker: { format: 'es' },
  // The largest chunk is the shipped models, which are fetched only when they are wanted.
  build: {
    chunkSizeWarningLimit: 800,
    outDir: '../../dist/web',
    emptyOutDir: false,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      // Every request is a round trip, so all that the first board needs is in one script.
      output: { codeSplitting: { groups: [{ name: 'play', tags: ['$initial'] }] } },
      checks: { ineffectiveDynamicImport: false },
    },
  },
};

/**
 * V8 compiles a `const` in, but looks a declared function or an export up at every use, even inside its own module.
 * So the core's functions become constants, and it exports copies of them.
 */
const constantCore: Plugin = {
  name: 'constant-core',
  renderChunk(code, { name }) {
    if (name !== 'core') return null;
    const { body } = this.parse(code);
    const list = body.pop();
    if (list?.type !== 'ExportNamedDeclaration' || list.declaration || list.source)
      return this.error('The core does not end with a list of exports');
    const textOf = ({ start, end }: { start: number; end: number }): string => code.slice(start, end);
    const constants = new Set<string>();
    // Functions go first, as they were hoisted.
    const [functions, others]: string[][] = [[], []];
    for (const node of body) {
      if (node.type === 'FunctionDeclaration' && node.id) {
        constants.add(node.id.name);
        functions.push(
          `const ${node.id.name} = ${code.slice(node.start, node.id.start)}${code.slice(node.id.end, node.end)};`,
        );
        continue;
      }
      if (node.type === 'VariableDeclaration' && node.kind === 'const')
        for (const { id } of node.declarations) constants.add(textOf(id));
      others.push(textOf(node));
    }
    const exports = list.specifiers.map((specifier, index) =>
      constants.has(textOf(specifier.local))
        ? `const $copy${index} = ${textOf(specifier.local)}; export { $copy${index} as ${textOf(specifier.exported)} };`
        : `export { ${textOf(specifier)} };`,
    );
    return [...functions, ...others, ...exports].join('\n');
  },
};

/** Importing one of Node's modules first loads all that it could export, such as `util`'s MIME types. Asking for it does not. */
const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  renderChunk: (code) =>
    code.replace(
      /^import \{(.*)\} from ("node:.*");$/gm,
      (_, names, id) => `const {${names.replaceAll(' as ', ': ')}} = process.getBuiltinModule(${id});`,
    ),
};

/** Bundled, because a call from one module to another costs the engine's step a fifth of its speed. */
const libraryAndCommand: UserConfig = {
  plugins: [constantCore, lazyBuiltins],
  // Development dependencies are bundled. Users would otherwise install 150 packages for a few functions of openskill,
  // and 40 for Colyseus, whose lines npm also mixes up on Node 20.
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  resolve: {
    alias: {
      // Colyseus reports to a process manager if that is installed, which takes longer than all the rest of its start.
      '@pm2/io': 'data:text/javascript,',
      // The library runs in browsers too, and this package's version for Node imports `node:buffer`.
      '@exodus/bytes/encoding-browser.js': resolve('node_modules/@exodus/bytes/encoding-browser.browser.js'),
    },
  },
  build: {
    license: { fileName: 'licenses.md' },
    outDir: 'dist/lib',
    target: 'node20',
    rolldownOptions: {
      input: {
        engine: 'src/engine/index.ts',
        bots: 'src/bots/index.ts',
        learn: 'src/learn/index.ts',
        devices: 'src/devices/index.ts',
        synth: 'src/web/audio/module/index.ts',
        handheld: 'src/handheld/index.ts',
        cli: 'src/cli/main.ts',
        'series-worker': 'src/runner/series-worker.ts',
        'bot-process': 'src/runner/child.ts',
        'bot-hooks': 'src/runner/hooks.ts',
        'bot-watchdog': 'src/runner/watchdog.ts',
        'analyse-worker': 'src/cli/commands/analyse/worker.ts',
        'train-worker': 'src/cli/commands/train/worker.ts',
      },
      output: {
        chunkFileNames: '[name]-[hash].js',
        // A `const` can be compiled in, and a `var` cannot.
        topLevelVar: false,
        // Reading files needs a validation library, which a command that reads none should not load.
        codeSplitting: {
          groups: [
            { name: 'errors', test: /src[\\/]base[\\/]errors/ },
            {
              name: 'core',
              test: /src[\\/](base|bots|engine)[\\/](?!index|document|file|replay[\\/](?!recorder))/,
            },
            // Each file costs a millisecond, so what most commands need is in a few.
            { name: 'start', test: /commander|src[\\/](cli[\\/]output|runner[\\/]package)/ },
            { name: 'text', test: /src[\\/]base[\\/]file/ },
            { name: 'runner', test: /src[\\/]runner[\\/]series\.ts/ },
            { name: 'commands', test: /src[\\/]cli[\\/](flags|progress|table|files[\\/]outputs)/ },
          ],
        },
      },
    },
  },
};

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? libraryAndCommand : app));
