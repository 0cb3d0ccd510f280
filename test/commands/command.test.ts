import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, ROOT, serve } from '../support/app.ts';
import { expectRefusal, fixture, fixturePath, json, scratch, serpentry } from '../support/cli/command.ts';

test('--version and --help', () => {
  expect(serpentry('--version').stdout.trim()).toBe(JSON.parse(readFileSync(`${ROOT}package.json`)).version);
  expect(serpentry('--help').stdout).toMatch(
    /Playing:.*web.*play.*replay.*Writing bots:.*run.*Training networks:.*train/s,
  );
  expect(serpentry('play --help').stdout).toMatch(/--tail-cell <free\|fatal>.*nibbles/s);
});

describe('run', () => {
  test('plays consecutive seeds, and sums them up', () => {
    const { games, summary } = json('run --bots greedy --games 3 --seed 6 --json');
    expect(games.map(({ seed }) => seed)).toEqual([6, 7, 8]);
    expect(games[1]).toEqual({
      seed: 7,
      steps: 205,
      end: 'crashed',
      winner: null,
      snakes: [{ bot: 'greedy', score: 15, length: 18, death: { step: 205, cause: 'self', culprit: null } }],
    });
    expect(summary.snakes[0].score.max).toBe(Math.max(...games.map(({ snakes }) => snakes[0].score)));
  });

  test('loads the library that checks files only when it has a file to handle', () => {
    const modulesOf = (...flags) =>
      spawnSync(process.execPath, [CLI, 'run', '--bots', 'greedy', ...flags], {
        cwd: scratch(),
        encoding: 'utf8',
        env: { ...process.env, NODE_DEBUG: 'esm' },
        maxBuffer: 2 ** 28,
      }).stderr;
    expect(modulesOf().includes('valibot')).toBe(false);
    expect(modulesOf('--record', 'replays').includes('valibot')).toBe(true);
  });

  test('seeds go round after the last', () => {
    expect(json('run --bots greedy --games 2 --seed 4294967295 --json').games[1].seed).toBe(0);
  });

  test('prints a table for people', () => {
    expect(serpentry('run --bots greedy --seed 7').stdout).toMatch(/7 +greedy +15 +18 +205 +crashed/);
  });

  test('a switch reads the same however it is written', () => {
    const steps = (flags) => json(`run ${flags} --bots greedy --json`).games[0].steps;
    const [on, off] = [steps('nibbles --wrap'), steps('nibbles')];
    expect(on).not.toBe(off);
    expect(['--wrap nibbles', '--wrap on nibbles', 'nibbles --wrap=YES'].map(steps)).toEqual([on, on, on]);
    expect(['--wrap off nibbles', 'nibbles --no-wrap', '--wrap 0 nibbles'].map(steps)).toEqual([
      off,
      off,
      off,
    ]);
  });

  test.each([
    ['--bots slime --bots greedy,easy', '--bots slime,greedy,easy'],
    ['--bots slime,slime --map Arena --wrap yes', '--bots slime,slime --map arena --wrap'],
    ['--bots easy,easy --turn-over 90% --density 9%', '--bots easy,easy --turn-over 90 --density 9'],
  ])('%s means %s', (typed, plain) => {
    expect(json(`run battle ${typed} --json`)).toEqual(json(`run battle ${plain} --json`));
  });

  test("a bot's file may have a comma in its name", () => {
    const folder = scratch();
    writeFileSync(join(folder, 'a,b.json'), fixture('model-1.json'));
    const { summary } = json('run battle --bots greedy,a,b.json,slime --json', folder);
    expect(summary.snakes.map(({ bot }) => bot)).toEqual(['greedy', 'a,b.json', 'slime']);
  });

  test('a bot in another language is named for what it is', () => {
    const folder = scratch();
    writeFileSync(join(folder, 'bot.py'), 'print(1)');
    expectRefusal(serpentry('run --bots bot.py', folder), 'bot.py cannot play: a bot is a JavaScript module');
    writeFileSync(join(folder, 'dqn.pth.tar'), '');
    expectRefusal(serpentry('run --bots dqn.pth.tar', folder), 'with serpentry import');
    writeFileSync(join(folder, 'ours.pt'), fixture('model-1.json'));
    expect(serpentry('run --bots ours.pt', folder).status).toBe(0);
  });

  test.each([
    ['', { end: 'stalled', steps: 1_000_000 }],
    [' --step-limit 1000500', { end: 'limit', steps: 1_000_500 }],
    [' --size 5x5', { end: 'won' }],
  ])('a snake that shrinks%s ends as %j', (flags, result) => {
    expect(json(`run --bots greedy --json --crash shrink${flags}`).games[0]).toMatchObject(result);
  });

  test('records replays that give the same games', () => {
    const folder = scratch();
    const { games } = json('run handheld --bots greedy --games 2 --record games/new --json', folder);
    const files = readdirSync(join(folder, 'games/new'));
    expect(files.map((file) => json(`replay games/new/${file} --json`, folder))).toEqual(games);
  });

  test('a battle on a generated map replays without the map file', () => {
    const folder = scratch();
    expect(serpentry('map generate --size 30x20 --density 15 --seed 4 --out m.txt', folder).stdout).toMatch(
      /1[45]\.\d% walls/,
    );
    const { games } = json('run battle --bots slime,greedy,easy --map m.txt --record . --json', folder);
    rmSync(join(folder, 'm.txt'));
    expect(games[0].snakes.map(({ bot }) => bot)).toEqual(['slime', 'greedy', 'greedy']);
    expect(json('replay battle-1.json --json', folder)).toEqual(games[0]);
  });

  test('--rotate moves the bots round the seats, and the summary follows each bot', () => {
    const line = 'run battle --size 12x12 --bots slime,greedy,neuro-dqn --games 30 --rotate';
    const { games, summary } = json(`${line} --json`);
    expect(games.slice(0, 4).map(({ snakes }) => snakes.findIndex(({ bot }) => bot === 'slime'))).toEqual([
      0, 1, 2, 0,
    ]);
    const winners = games.map(({ snakes, winner }) => snakes[winner]?.bot);
    const winsOf = (bot) => winners.filter((winner) => winner === bot).length;
    expect(summary.snakes.map(({ wins }) => wins)).toEqual(['slime', 'greedy', 'neuro-dqn'].map(winsOf));
    expect(summary.draws).toBe(winsOf(undefined));
    expect(serpentry(line).stdout).toMatch(
      new RegExp(`slime +${winsOf('slime')} +[\\d.]+% +[\\d.]+-[\\d.]+%`),
    );
  });

  test('takes a shipped map by name', () => {
    expect(serpentry('map list').stdout).toMatch(/pocket +24x18/);
    expect(serpentry('run --bots slime --map pocket').stdout).toContain('classic on 24x18');
  });
});

test.each([
  ['rnu', "unknown command 'rnu' (Did you mean run?)"],
  ['run --bots greedy --sped 3', "unknown option '--sped'"],
  ['run chess --bots greedy', 'the ruleset must be classic, microbit'],
  ['run', 'run needs --bots'],
  ['run --bots greedy --rotate', '--rotate applies only to battle'],
  ['run --bots gready', 'there is no bot or model file called "gready"'],
  ['run --bots greedy,greedy', 'classic has one snake'],
  ['run --bots greedy --seed 1 --seed 2', '--seed 1 and --seed 2 were both given'],
  ['run --bots greedy --wrap --wrap off', '--wrap and --no-wrap were both given'],
  ['map generate --out nowhere/a --out nowhere/b', 'were both given'],
  ['run --bots greedy --wrap=maybe', '--wrap must be on or off'],
  ['run --bots greedy --games 0', '--games must be a whole number from 1'],
  ['run --bots greedy --seed 1e3', '--seed must be a whole number'],
  ['run --bots greedy --size 3x3', '--size must be'],
  ['run nibbles --bots greedy --size 4x4', '--start-length 4 does not fit'],
  ['run battle --bots slime,slime --players 3', '--players is 3'],
  ['run battle --bots slime,slime,slime,slime,slime', 'the most is 4'],
  ['run --bots slime --map nowhere', 'there is no map file nowhere; give a file, or one of arena'],
  ['run --bots slime --map package.json', 'package.json: line 1, column 1'],
  ['map generate --density 41 --out x', '--density must be'],
  ['play', 'this needs a terminal'],
  ['web --port 70000', '--port must be'],
  ['replay nothing.json', 'cannot read nothing.json: no such file'],
  ['replay .', 'is a folder'],
  ['replay \x1b[2J', 'cannot read \uFFFD[2J'],
])('%j is refused', (line, message) => {
  expectRefusal(serpentry(line), message);
});

describe('replay', () => {
  test('names a damaged file, and refuses a huge one', () => {
    const folder = scratch();
    writeFileSync(join(folder, 'a.json'), fixture('replay-1-solo.json').slice(0, 99));
    expectRefusal(serpentry('replay a.json', folder), 'a.json: this replay is damaged');
    truncateSync(join(folder, 'a.json'), 2 ** 25 + 1);
    expectRefusal(serpentry('replay a.json', folder), 'a.json: this file is over 32 MB');
  });

  test('writes a GIF, or says why it cannot', () => {
    const folder = scratch();
    const gif = (out) => serpentry(['replay', fixturePath('replay-1-solo.json'), '--gif', out], folder);
    expect(gif('a.gif').status).toBe(0);
    expect(readFileSync(join(folder, 'a.gif'), 'latin1').slice(0, 6)).toBe('GIF89a');
    expectRefusal(gif('a.mp4'), 'it would be a .gif file');
    expectRefusal(gif('missing/a.gif'), 'cannot write missing/a.gif');
    expectRefusal(gif(fixturePath('replay-1-solo.json')), 'it is the file being read');
    expectRefusal(gif('.'), 'it is a folder');
    expect(readdirSync(folder)).toEqual(['a.gif']);
  });
});

describe('web', () => {
  async function started(...options) {
    const server = await serve(...options);
    onTestFinished(server.stop);
    return server;
  }

  test('serves the app on loopback, and nothing else', async () => {
    const { url } = await started();
    const { hostname, port } = new URL(url);
    const status = async (path) =>
      (await once(get({ hostname, port, path }), 'response'))[0].resume().statusCode;
    expect(hostname).toBe('127.0.0.1');
    const paths = ['/', '/package.json', '/../lib/cli.js', '/%2e%2e/%2e%2e/package.json', '/%', '/'];
    expect(await Promise.all(paths.map(status))).toEqual([200, 404, 403, 403, 400, 200]);
  });

  test('moves on from its usual port when that is busy', async () => {
    const [first, second] = [await started(['--no-open']), await started(['--no-open'])];
    expect(second.url).not.toBe(first.url);
    await expect.poll(second.stderr).toContain('is busy');
  });

  test('says so when a port that was asked for is busy', async () => {
    const other = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    expectRefusal(
      serpentry(`web --no-open --port ${other.address().port}`),
      'is busy; choose another with --port',
    );
  });

  test.runIf(process.platform === 'linux')('goes on serving when there is no browser to open', async () => {
    const { url, stderr } = await started(['--port', '0'], CLI, { PATH: scratch() });
    await expect.poll(stderr).toContain('no browser could be opened');
    expect((await fetch(url)).status).toBe(200);
  });
});
