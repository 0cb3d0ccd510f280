// The connection that rooms and workers share, against a real Redis.
import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Exchange } from '../../src/runner/queue/protocol.ts';
import { connectRedis } from '../../src/runner/redis.ts';
import { scratch } from '../support/cli/command.ts';
import { freePort, startRedis } from '../support/rooms/rooms.ts';
import { describeWith } from '../support/tools.ts';

async function redisWith(...flags) {
  const port = await freePort();
  const redis = await startRedis(port, '--dir', scratch(), ...flags);
  onTestFinished(() => redis.stop());
  return { ...redis, host: `127.0.0.1:${port}` };
}

async function connect(address, tell = () => {}) {
  const client = await connectRedis(address, (client) => client.ping(), tell);
  onTestFinished(() => client.disconnect());
  return client;
}

/** Unlike `once`, it is not ended by an error. */
const next = (client, event) => new Promise((resolve) => client.once(event, resolve));

test.each([
  ['redis://:50%off@127.0.0.1:1', 'percent-encoded'],
  ['redis://127.0.0.1:1/off@127.0.0.1:1', 'percent-encoded'],
  ['redis://127.0.0.1:1#off@127.0.0.1:1', 'percent-encoded'],
  ['redis://127.0.0.1:1/off', "a database's number"],
])('%s is refused, and not quoted', async (address, reason) => {
  const { message } = await connect(address).catch((error) => error);
  expect(message).toContain(reason);
  expect(message).not.toContain('off');
});

describeWith('redis-server', 'a connection to Redis', () => {
  test('takes any password from the environment, unless the address has one', async () => {
    const password = 'a/b#c?50%é@';
    const { url, host } = await redisWith('--requirepass', password);
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('SERPENTRY_REDIS_PASSWORD', undefined);
    await expect(connect(url)).rejects.toThrow('it needs a password; put that in SERPENTRY_REDIS_PASSWORD');
    await connect(`redis://:${encodeURIComponent(password)}@${host}`);
    vi.stubEnv('SERPENTRY_REDIS_PASSWORD', password);
    await connect(url);
    await connect(`redis://default@${host}`);
    await expect(connect(`redis://:other@${host}`)).rejects.toThrow('WRONGPASS');
  });

  test('is to the database that was asked for, or is refused', async () => {
    const { url } = await redisWith();
    expect(await (await connect(`${url}/2`)).client('INFO')).toContain('db=2');
    await expect(connect(`${url}/99`)).rejects.toThrow('DB index is out of range');
  });

  test('says once that the password has changed', async () => {
    const { host } = await redisWith('--requirepass', 'old');
    const told = [];
    const client = await connect(`redis://:old@${host}`, (message) => told.push(message));
    await client.config('SET', 'requirepass', 'new');
    client.disconnect(true);
    for (let attempt = 0; attempt < 3; attempt++) await next(client, 'close');
    expect(told).toEqual([expect.stringMatching(/^Redis refuses the connection: WRONGPASS/)]);
  });

  test("is not ended by the time limit of a command that the last one's loss cut short", async () => {
    const client = await connect((await redisWith()).url);
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => void vi.useRealTimers());
    client.ping().catch(() => {});
    client.stream.destroy();
    await once(client, 'reconnecting');
    vi.advanceTimersByTime(250);
    await once(client, 'ready');
    vi.advanceTimersByTime(10_000);
    expect(await client.ping()).toBe('PONG');
  });

  test('for workers is made anew for the queues too, when a failover has left theirs silent', async () => {
    const { port } = new URL((await redisWith()).url);
    const sockets = [];
    const proxy = createServer((socket) => {
      const upstream = createConnection(+port, '127.0.0.1').on('error', () => {});
      socket
        .on('error', () => {})
        .pipe(upstream)
        .pipe(socket);
      sockets.push(socket);
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    const exchange = await Exchange.connect(`redis://127.0.0.1:${proxy.address().port}`, () => {});
    onTestFinished(() => exchange.close());
    const queue = exchange.queue('games', crypto.randomUUID());
    await queue.add('game', {});

    // The first has a time limit, which would end it in four seconds.
    sockets[0].destroy();
    sockets[1].unpipe().resume();
    expect(await queue.count()).toBe(1);
  });

  test('refuses a cluster', async () => {
    const cluster = await redisWith('--cluster-enabled', 'yes', '--cluster-port', `${await freePort()}`);
    await expect(connect(cluster.url)).rejects.toThrow('it is a cluster');
  });

  test('for workers warns once of a Redis that evicts', async () => {
    const { url } = await redisWith('--maxmemory', '100mb', '--maxmemory-policy', 'allkeys-lru');
    const told = [];
    const warn = vi.spyOn(console, 'warn').mockImplementation((message) => told.push(message));
    onTestFinished(() => warn.mockRestore());
    const exchange = await Exchange.connect(url, (message) => told.push(message));
    onTestFinished(() => exchange.close());
    await exchange.endRun(crypto.randomUUID());
    expect(told).toEqual([expect.stringContaining('noeviction, not allkeys-lru')]);
  });
});
