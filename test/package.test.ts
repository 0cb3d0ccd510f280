import { execSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, serve } from './support/app.ts';

describe('the packed package, installed elsewhere', () => {
  const folder = mkdtempSync(join(tmpdir(), 'serpentry-'));
  const run = (line, cwd = folder) => execSync(line, { cwd, encoding: 'utf8', stdio: 'pipe' });

  beforeAll(() => {
    // Packing the checkout itself would rebuild it under the feet of the other tests.
    const manifest = JSON.parse(readFileSync(`${ROOT}package.json`));
    for (const path of manifest.files)
      cpSync(join(ROOT, path), join(folder, 'source', path), { recursive: true });
    writeFileSync(join(folder, 'source/package.json'), JSON.stringify({ ...manifest, scripts: {} }));
    const tarball = run('npm pack --silent ./source').trim();
    writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
    run(`npm install --prefer-offline --no-audit --no-fund ./${tarball}`);
  });
  afterAll(() => rmSync(folder, { recursive: true }));

  test('has a working command and app', async () => {
    expect(JSON.parse(run('npx serpentry run --bots greedy --seed 7 --record . --json')).games[0].steps).toBe(
      205,
    );
    expect(run('npx serpentry replay classic-7.json --gif game.gif')).toContain('score 15');
    const server = await serve(undefined, join(folder, 'node_modules/serpentry/dist/lib/cli.js'));
    onTestFinished(server.stop);
    expect(await (await fetch(server.url)).text()).toContain('<title>Serpentry</title>');
  });

  test("compiles the docs' examples under strict types, and they print what they say", () => {
    const examples = [
      ...['library', 'handheld']
        .map((page) => readFileSync(`${ROOT}docs/${page}.md`, 'utf8'))
        .join('')
        .matchAll(/```ts\n(.*?)```/gs),
    ].map(([, code]) => code);
    expect(examples.length).toBeGreaterThan(1);
    const files = examples.map((code, index) => {
      writeFileSync(join(folder, `example${index}.ts`), code);
      return `example${index}.ts`;
    });
    run(`"${ROOT}node_modules/.bin/tsc" --strict --module nodenext ${files.join(' ')}`);
    for (const [index, code] of examples.entries()) {
      const promised = [...code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
      expect(
        run(`node example${index}.js`)
          .replace(/\p{Cc}\[\d+m/gu, '')
          .trim()
          .split('\n'),
      ).toEqual(promised);
    }
  });
});
