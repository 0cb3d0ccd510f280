import { execSync } from 'node:child_process';
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../app.ts';

/** Packs the built package, and installs that in an empty folder as a user would. */
export function installPackage(folder: string): { tarball: string; cli: string } {
  const npm = (line: string) => execSync(`npm ${line}`, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  // Packing the checkout itself would rebuild it under the feet of whatever else is running.
  const manifest = JSON.parse(readFileSync(`${ROOT}package.json`, 'utf8'));
  for (const path of [...manifest.files, 'README.md', 'LICENSE'])
    cpSync(join(ROOT, path), join(folder, 'source', path), { recursive: true });
  writeFileSync(join(folder, 'source/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
  const tarball = npm('pack --silent ./source').trim();
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  npm(`install --prefer-offline --no-audit --no-fund ./${tarball}`);
  return { tarball: join(folder, tarball), cli: join(folder, 'node_modules/serpentry/dist/lib/cli.js') };
}
