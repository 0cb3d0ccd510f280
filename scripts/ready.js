// Installs and builds whatever is missing or out of date. It runs before any dependency is there.
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** @param {string} path */
function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

/** @param {string} folder */
function filesIn(folder) {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' }).map((name) => join(folder, name));
}

/** @param {string} command */
function run(command) {
  const { status } = spawnSync(command, { shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

if (changedAt('package-lock.json') > changedAt('node_modules/.package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}

const inputs = [
  'package-lock.json',
  'vite.config.ts',
  ...['src', 'maps', 'models', 'firmware'].flatMap(filesIn),
];
if (Math.max(...inputs.map(changedAt)) > changedAt('dist/web/index.html')) run('npm run build');
