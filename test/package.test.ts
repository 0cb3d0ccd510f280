import { execSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, serve } from './support/app.ts';
import { DOC_PAGES, examplesIn } from './support/docs.ts';

/** `web` would serve for ever, the bot guide has a test of its own, and a runtime may not be installed. */
const commandsIn = (page) =>
  examplesIn(page, 'sh')
    .flatMap((code) => [...code.matchAll(/^npx serpentry (.*?)(?: +#.*)?$/gm)].map(([, line]) => line))
    .filter((line) => !/^web|my-bot/.test(line) && existsSync(/--runtime (\S+)/.exec(line)?.[1] ?? '.'));

describe('the packed package, installed elsewhere', () => {
  const folder = mkdtempSync(join(tmpdir(), 'serpentry-'));
  const installed = join(folder, 'node_modules/serpentry/dist/lib/cli.js');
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
    const server = await serve(undefined, installed);
    onTestFinished(server.stop);
    expect(await (await fetch(server.url)).text()).toContain('<title>Serpentry</title>');
  });

  test("compiles the docs' examples under strict types, and they print what they say", () => {
    const examples = DOC_PAGES.flatMap((page) => examplesIn(page, 'ts'));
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

  test.each(DOC_PAGES.filter((page) => commandsIn(page).length > 0))('runs the commands of %s', (page) => {
    const cwd = mkdtempSync(join(folder, 'page-'));
    const env = { ...process.env, XDG_CONFIG_HOME: cwd };
    for (const code of examplesIn(page, 'js')) writeFileSync(join(cwd, 'bot.js'), code);
    for (const line of commandsIn(page)) {
      const words = (line.startsWith('train') ? `${line} --seconds 0.2` : line).split(' ');
      const { status, stdout, stderr } = spawnSync(process.execPath, [installed, ...words], {
        cwd,
        env,
        encoding: 'utf8',
      });
      // These have had their flags checked by the time that they miss a terminal.
      if (line.startsWith('play')) expect(stderr).toContain('this needs a terminal');
      else expect([line, status, stdout], stderr).toEqual([line, 0, expect.not.stringContaining('failed')]);
    }
  });
});
