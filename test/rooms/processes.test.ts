import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { askServer, createRoom, dialRoom } from '../../src/rooms/connection.ts';
import { freshCode } from '../../src/rooms/invitation.ts';
import { RedisDirectory } from '../../src/server/rooms/redis.ts';
import { expectRefusal, serpentry } from '../support/cli/command.ts';
import { startCluster, unpluggable } from '../support/rooms/cluster.ts';
import { playEvening } from '../support/rooms/evening.ts';
import { guestOf, harmless, health, hosted, playing, started } from '../support/rooms/hosted.ts';
import { freePort, joinRoom, makeGuest, until } from '../support/rooms/rooms.ts';
import { describeWith } from '../support/tools.ts';

test('asked to stop, a server lets its round finish; started again, it has the same room', async () => {
  const flags = ['--port', `${await freePort()}`, '--no-open'];
  const { url, child, stderr } = await started(...flags);
  const [{ host, invitation }, waiting] = await Promise.all([playing(url, harmless(20)), hosted(url)]);
  const ended = once(child, 'close');
  child.kill('SIGTERM');
  await until(() => waiting.host.client.status === 'reconnecting');
  await expect(createRoom(url)).rejects.toThrow('shutting down');
  expect((await fetch(`${url}health`)).status).toBe(503);
  expect(await ended).toEqual([null, 'SIGTERM']);
  // A process can be seen to end before its sockets are seen to close.
  await expect.poll(() => host.client.status).toBe('reconnecting');
  expect(host.replays[0].result.steps).toBe(20);
  expect(stderr()).toContain('waiting for 1 round to finish');

  const { players } = host.client.lobby;
  await started(...flags);
  await until(() => host.client.status === 'joined');
  const { client } = await guestOf(invitation);
  expect(client.lobby).toMatchObject({ roundNumber: 2, players: [...players, {}] });
  expect(client.setup).toEqual(host.client.setup);
});

test('under default settings, a class of thirty behind one address all play, after typos and reloads', async () => {
  const { url: server } = await started();
  async function pair() {
    const { invitation, host } = await hosted(server, harmless(5));
    for (let typo = 0; typo < 8; typo++) await joinRoom({ server, code: freshCode() });
    let guest = await guestOf(invitation);
    for (let reload = 0; reload < 3; reload++)
      guest = await guestOf(invitation, { ...guest.client.identity, memory: guest.client.memory });
    host.client.send({ type: 'start' });
    await until(() => guest.replays.length > 0 || host.notices.length > 0 || guest.client.refusal);
    return guest.replays[0]?.tracks.length;
  }
  expect(await Promise.all(Array.from({ length: 15 }, pair))).toEqual(Array(15).fill(2));
});

test('--no-rooms serves only the app', async () => {
  const { url } = await started('--no-rooms');
  await expect(askServer(url)).rejects.toThrow('Rooms need a Serpentry server');
  await expect(createRoom(url)).rejects.toThrow('Rooms need a Serpentry server');
});

test.each([
  ['--no-rooms --bots slime', '--bots is for rooms'],
  ['--redis localhost --public-address a:1', 'such as redis://'],
  ['--redis redis://127.0.0.1:1', 'needs --public-address'],
  ['--public-address https://a.example', 'with no scheme'],
  ['--allow-origin a.example', 'such as https://'],
])('web %s is refused', (flags, message) => {
  expectRefusal(serpentry(`web --port 0 --no-open ${flags}`), message);
});

test('a Redis that is not there is named, without its password', async () => {
  const result = serpentry(
    `web --port 0 --no-open --public-address a:1 --redis redis://:hunter2@127.0.0.1:${await freePort()}`,
  );
  expectRefusal(result, 'cannot use Redis at 127.0.0.1');
  expect(result.stderr).not.toContain('hunter2');
});

test('rediss:// sends the name of the server', async () => {
  const names = [];
  const server = createTlsServer({ SNICallback: (name, done) => done(new Error(`${names.push(name)}`)) });
  await once(server.listen(0, 'localhost'), 'listening');
  onTestFinished(() => server.close());
  const address = `rediss://localhost:${server.address().port}`;
  await expect(RedisDirectory.connect(address, 'a:1', () => {})).rejects.toThrow(
    'cannot use Redis at localhost',
  );
  expect(names).toEqual(['localhost']);
});

describeWith(['redis-server', 'nginx'], "two processes behind the manual's nginx", () => {
  test('share only where each room is, and a room outlasts a stall', async () => {
    const { url, processes, redis } = await startCluster();
    const [own, other] = processes.map(({ server }) => server);
    const code = await createRoom(own.url);
    const host = await guestOf({ server: url, code }, { name: 'Bodhisattva' });
    const key = `serpentry:room:${code}`;
    const signatures = [1, 2].map((number) => `serpentry:process:${new URL(url).host}/${number}`);
    expect(redis.ask('keys', '*').split('\n').sort()).toEqual([...signatures, key]);
    expect(Object.keys(JSON.parse(redis.ask('get', key)))).toEqual(['pass', 'publicAddress']);

    async function guestVia(server) {
      const line = unpluggable(dialRoom({ server: server.url, code }));
      const { client } = makeGuest(line.dial);
      onTestFinished(() => client.leave());
      await until(() => client.lobby);
      return { client, line };
    }
    const guest = await guestVia(other);
    const isTogether = () =>
      [host, guest].every(({ client }) => client.status === 'joined') &&
      guest.client.lobby.members.filter(({ isAway }) => !isAway).length === 2;
    const counts = () => Promise.all([own, other].map(async ({ url }) => (await health(url)).rooms));

    // A client takes four seconds to give up its connection.
    own.child.kill('SIGSTOP');
    await until(() => guest.client.status === 'reconnecting');
    own.child.kill('SIGCONT');
    await until(isTogether);
    expect(await counts()).toEqual([1, 0]);

    // A longer stall, in which the listing runs out, and one member restores the room elsewhere.
    own.child.kill('SIGSTOP');
    redis.ask('del', key);
    guest.line.unplug();
    guest.line.plug();
    await until(() => guest.client.status === 'joined');
    own.child.kill('SIGCONT');
    await expect.poll(counts).toEqual([0, 1]);
    await until(isTogether);

    const visitor = await guestVia(own);
    redis.ask('config', 'set', 'maxmemory', '1');
    await until(async () =>
      (await Promise.all([own, other].map(({ url }) => health(url)))).every(
        ({ status }) => status === 'no-redis',
      ),
    );
    await expect(createRoom(url)).rejects.toThrow('Try again in a moment');
    expect(other.stderr()).toMatch(/^serpentry: Redis is away \(.*OOM/);
    // Whoever has been in the room can still get back, even by way of a process that cannot look it up.
    visitor.line.unplug();
    visitor.line.plug();
    await until(() => visitor.client.status === 'joined');
  });

  test('under a path, a process that has answered 503 is still used, and a second at its address is noticed', async () => {
    const { url, processes, redis } = await startCluster('/snake', '--max-rooms', '1');
    const rooms = [await hosted(url), await hosted(url)];
    await expect(createRoom(url)).rejects.toThrow('as many rooms as it takes');
    for (const { host } of rooms) host.client.leave();
    const counts = () => Promise.all(processes.map(async ({ server }) => (await health(server.url)).rooms));
    await expect.poll(counts).toEqual([0, 0]);
    for (const _ of processes) await createRoom(url);
    expect(await counts()).toEqual([1, 1]);

    const twin = await started(
      '--port',
      '0',
      '--no-open',
      '--redis',
      redis.url,
      '--public-address',
      `${new URL(url).host}/snake/1`,
    );
    await expect.poll(twin.stderr).toContain('another process also has --public-address');
  });

  test('a group stays together through restarts and every fault of Redis', async () => {
    const { url, processes, redis } = await startCluster();
    const code = await createRoom(url);
    const statuses = () => Promise.all(processes.map(({ server }) => health(server.url).catch(() => ({}))));
    const isAll = (wanted) => async () =>
      (await statuses()).every(({ status = wanted }) => status === wanted);
    const world = {
      wait: sleep,
      until: (isSo) => until(isSo, 80, 250),
      line: () => unpluggable(dialRoom({ server: url, code })),
      async stopRoomsProcess(signal) {
        const process = processes[(await statuses()).findIndex(({ rooms }) => rooms > 0)];
        process.ended = once(process.server.child, 'close');
        process.server.child.kill(signal);
      },
      async breakRedis(fault) {
        await redis.break(fault);
        await until(isAll('no-redis'), 10, 100);
      },
      async mend() {
        await redis.mend();
        for (const process of processes) {
          if (await process.ended) await process.start();
          const { exitCode, signalCode } = process.server.child;
          expect([exitCode, signalCode], process.server.stderr()).toEqual([null, null]);
          expect(process.server.stderr()).not.toContain('another process');
        }
        await until(isAll('ok'), 10, 100);
      },
      rooms: async () => (await statuses()).reduce((sum, { rooms }) => sum + rooms, 0),
    };
    const acts = [
      ['full', 'reload', 'cut', 'stop'],
      ['host leaves', 'read-only', 'cut'],
      ['hung', 'reload'],
      ['gone', 'kill', 'reload'],
    ];
    expect(await playEvening(world, 1, acts)).toBeGreaterThan(1);
  }, 150_000);
});
