// The first connection to Redis, for rooms and for workers.
import { isIP } from 'node:net';
import { Redis } from 'ioredis';
import { InputError } from '../base/errors.ts';

const RETRY_MS = 250;

/** Any user of a machine can read a command line, but not another's environment. */
const PASSWORD_VARIABLE = 'SERPENTRY_REDIS_PASSWORD';

/** The fields of INFO. There are none for a user who is denied that command, for whom all else still works. */
export type RedisInfo = Readonly<Partial<Record<string, string>>>;

/**
 * Throws an `InputError` if Redis cannot be reached, or fails `probe`. Later it connects again for as long as it takes,
 * and `tell` hears if Redis then refuses it. A command fails at once, or within two seconds, and is never sent again.
 */
export async function connectRedis(
  address: string,
  probe: (client: Redis, info: RedisInfo) => Promise<unknown>,
  tell: (message: string) => void,
): Promise<Redis> {
  const url = parseAddress(address);
  const isNamed = !isIP(url.hostname.replace(/^\[|\]$/g, ''));
  const client = new Redis(url.href, {
    // Hosted Redis tells its customers apart by the server's name, which Node does not send by itself.
    ...(url.protocol === 'rediss:' && isNamed && { tls: { servername: url.hostname } }),
    lazyConnect: true,
    retryStrategy: () => RETRY_MS,
    // After a failover, the same address may lead to the new primary.
    reconnectOnError: ({ message }) => message.includes('READONLY'),
    enableOfflineQueue: false,
    maxRetriesPerRequest: 0,
    connectTimeout: 2000,
    commandTimeout: 2000,
    socketTimeout: 4000,
    // This is waited out even if the socket has closed already, and keeps the process alive.
    disconnectTimeout: 250,
  });
  client.on('close', () => clearSocketTimeout(client));
  // A failure to connect only says that the connection is closed. The cause comes as an event.
  let cause: Error | undefined;
  client.on('error', (error) => {
    cause ??= error;
  });
  try {
    await client.connect();
    const lines = (await client.info().catch(() => '')).split('\r\n');
    const info: RedisInfo = Object.fromEntries(lines.map((line) => line.split(':')));
    // A node of one would take only the keys of its own slots.
    if (info.cluster_enabled === '1') throw new Error('it is a cluster, and Serpentry needs a single server');
    await probe(client, info);
    // Refused the database that was asked for, ioredis carries on in database 0.
    if (cause) throw cause;
  } catch (error) {
    client.disconnect();
    throw new InputError(`cannot use Redis at ${url.host}: ${reasonOf(cause ?? (error as Error))}`);
  }

  let hasTold = false;
  client.on('error', (error) => {
    if (error.name !== 'ReplyError' || hasTold) return;
    tell(`Redis refuses the connection: ${reasonOf(error)}`);
    hasTold = true;
  });
  return client.on('ready', () => {
    hasTold = false;
  });
}

/** The address with its password. No error quotes it. */
function parseAddress(address: string): URL {
  const url = new URL(address);
  // A / ? or # ends the host early, and a part of the password would be taken for it.
  if (/@/.test(url.pathname + url.search + url.hash) || !isDecodable(`${url.username}:${url.password}`))
    throw new InputError(
      `a password in --redis must have its % / ? and # percent-encoded; or put it in ${PASSWORD_VARIABLE} as it is`,
    );
  if (!/^\/?\d*$/.test(url.pathname))
    throw new InputError("--redis can end only with a database's number, as in redis://127.0.0.1/2");
  url.password ||= encodeURIComponent(process.env[PASSWORD_VARIABLE] ?? '');
  return url;
}

function isDecodable(text: string): boolean {
  try {
    decodeURIComponent(text);
    return true;
  } catch {
    return false;
  }
}

function reasonOf({ message }: Error): string {
  if (message.startsWith('NOAUTH')) return `it needs a password; put that in ${PASSWORD_VARIABLE}`;
  return message || 'the connection was refused';
}

/** ioredis 5 leaves this timer running when a connection closes before an answer, and it would end the next one. */
function clearSocketTimeout(client: Redis): void {
  const inner = client as unknown as { socketTimeoutTimer?: NodeJS.Timeout };
  clearTimeout(inner.socketTimeoutTimer);
  inner.socketTimeoutTimer = undefined;
}
