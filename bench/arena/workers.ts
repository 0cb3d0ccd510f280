// How much faster eight workers are than one, and whether kills and restarts change a tournament.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { createRandom, nextRandom, randomBelow } from '../../src/base/random.ts';
import { launch, type Running, startedBot } from '../../test/support/cli/processes.ts';
import { freePort, startRedis, until } from '../../test/support/rooms/rooms.ts';
import { folder } from '../command.ts';
import type { Figure } from '../figures.ts';

const WORKERS = 8;
const SPEED_UP = 6.5;
const TIMED_GAMES = 320;
const DISTURBED_GAMES = 300;

/** A late answer would be a fault, and change a game. */
const PATIENT = ['--timeout', '10000', '--json'];

export async function* measure(): AsyncGenerator<Figure> {
  const port = await freePort();
  let redis = await startRedis(port);
  const workers: Running[] = [];
  const startWorker = (bots: string): Running =>
    launch(['worker', '--redis', redis.url, '--bots', bots, '--threads', '1'], folder);
  const stopWorkers = (): Promise<unknown> =>
    Promise.all(workers.splice(0).map(({ child, ended }) => child.kill('SIGKILL') && ended));
  const tournament = (bots: string, games: number, out: string, ...flags: string[]): Running =>
    launch(['tournament', '--bots', bots, '--games', `${games}`, '--out', out, ...PATIENT, ...flags], folder);

  async function secondsWith(count: number): Promise<number> {
    const bots = ['a', 'b'].map((name) => startedBot(name, '--wait 50')).join();
    workers.push(...Array.from({ length: count }, () => startWorker(bots)));
    await until(() => workers.every(({ output }) => output.stdout), 120);
    const began = performance.now();
    await standingsOf(tournament(bots, TIMED_GAMES, `timed-${count}`, '--redis', redis.url));
    const seconds = (performance.now() - began) / 1000;
    await stopWorkers();
    return seconds;
  }

  async function disturbed(): Promise<Figure> {
    const bots = `${startedBot('mine', '--wait 2')},greedy,slime`;
    const alone = await standingsOf(tournament(bots, DISTURBED_GAMES, 'alone'));
    workers.push(...Array.from({ length: WORKERS }, () => startWorker(bots)));
    const command = tournament(bots, DISTURBED_GAMES, 'disturbed', '--redis', redis.url);
    const results = join(folder, 'disturbed', 'results.jsonl');
    // A command that finds no Redis at its start says so and ends.
    await until(() => Boolean(statSync(results, { throwIfNoEntry: false })?.size), 60);
    const random = createRandom(1);
    let [kills, restarts] = [0, 0];
    while (!(await Promise.race([command.ended, sleep(3000 * nextRandom(random))]))) {
      if (nextRandom(random) < 0.25) {
        await redis.stop();
        await sleep(1000 * nextRandom(random));
        redis = await startRedis(port);
        restarts++;
      } else {
        const victim = randomBelow(random, WORKERS);
        workers[victim].child.kill('SIGKILL');
        workers[victim] = startWorker(bots);
        kills++;
      }
    }
    const isSame = isDeepStrictEqual(await standingsOf(command), alone);
    const lines = readFileSync(results, 'utf8').trim().split('\n');
    const games = new Set(lines.map((line) => JSON.parse(line).game)).size;
    return {
      what: `After ${kills} kills and ${restarts} restarts of Redis`,
      measured: `${lines.length} results of ${games} games, ${isSame ? 'same' : 'other'} standings`,
      target: `${3 * DISTURBED_GAMES} of ${3 * DISTURBED_GAMES}, the same`,
      met: isSame && lines.length === 3 * DISTURBED_GAMES && games === lines.length,
    };
  }

  try {
    const [one, many] = [await secondsWith(1), await secondsWith(WORKERS)];
    yield {
      what: `${WORKERS} workers against one, at 50 ms a move`,
      measured: `${(one / many).toFixed(1)}x: ${many.toFixed(0)} s against ${one.toFixed(0)} s`,
      target: `${SPEED_UP}x`,
      met: one / many >= SPEED_UP,
    };
    yield await disturbed();
  } finally {
    await Promise.all([stopWorkers(), redis.stop()]);
  }
}

/** Without latency, which goes by the clock. */
async function standingsOf({ ended }: Running): Promise<object[]> {
  const { status, stdout, stderr } = await ended;
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout).standings.map((row: object) => ({ ...row, latency: undefined }));
}
