import { build } from 'vite';

// One classic script, since a page opened from disk may load no modules.
await build({
  configFile: false,
  logLevel: 'warn',
  define: { 'process.env.NODE_ENV': '"production"' },
  build: {
    outDir: 'dist/report',
    license: { fileName: 'licenses.md' },
    lib: {
      entry: 'src/web/report/main.tsx',
      name: 'report',
      formats: ['iife'],
      fileName: () => 'viewer.js',
      cssFileName: 'viewer',
    },
  },
});
