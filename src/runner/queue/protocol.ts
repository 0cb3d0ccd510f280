// What a command and its workers say to each other through Redis.
//
//   command --- serpentry:runs, serpentry:run:ID ---> workers   a run: its rules, and its bots' names and versions
//   command --- the queue games-ID -----------------> workers   a game's number, and numbers for parameters
//   command <-- the queue reports-ID ---------------- workers   a result, or why a worker does not play
//
// Only the command knows what has been played, and it puts back whatever Redis loses, so Redis need store nothing.
// All that is read from Redis is checked, and none of it is ever a path, an address or a command.
import { Queue, Worker, type WorkerOptions } from 'bullmq';
import type { Redis } from 'ioredis';
import * as v from 'valibot';
import { type DocumentFormat, makeDocument, parseDocument, whole } from '../../base/document.ts';
import { InputError } from '../../base/errors.ts';
import { MAX_SEED } from '../../base/random.ts';
import { makeMap, parseMap } from '../../engine/map.ts';
import { makeRuleTexts, parseRules, type Setup } from '../../engine/parse-rules.ts';
import { ruleNamesFor } from '../../engine/rules.ts';
import { RULESET_NAMES } from '../../engine/rulesets.ts';
import { VERSION } from '../package.ts';
import { connectRedis, type RedisInfo } from '../redis.ts';
import type { Series } from '../series.ts';
import { type BotSource, PARAM_NAME } from '../source.ts';
import { ResultSchema } from '../tournament-record.ts';

const ParamsSchema = v.record(v.pipe(v.string(), v.regex(PARAM_NAME)), v.pipe(v.number(), v.finite()));

const IdentitySchema = v.object({
  name: v.string(),
  givenName: v.string(),
  version: v.string(),
  /** Only a started bot has any. The same server may be given by its address on another machine. */
  files: v.optional(v.string()),
  params: v.optional(ParamsSchema),
});

export type Identity = v.InferOutput<typeof IdentitySchema>;

export function identityOf(bot: BotSource): Identity {
  const { name, givenName = name, params } = bot;
  const common = { name, givenName, params };
  if (bot.kind === 'built-in') return { ...common, version: `${bot.id} ${bot.version}` };
  if (!('info' in bot)) return { ...common, version: bot.version };
  return { ...common, version: bot.info.version, files: (bot.kind === 'started' && bot.files) || undefined };
}

const RunSchema = v.object({
  serpentry: v.string(),
  since: v.number(),
  ruleset: v.picklist(RULESET_NAMES),
  rules: v.record(v.string(), v.string()),
  map: v.nullable(v.string()),
  bots: v.array(v.nullable(IdentitySchema)),
  schedule: v.object({
    firstSeed: whole(0, MAX_SEED),
    pairings: v.pipe(v.array(v.array(whole(0))), v.nonEmpty()),
    rotates: v.boolean(),
    gamesPerSeed: whole(1),
    isPaired: v.optional(v.boolean()),
  }),
  timeout: v.optional(whole(1, 86_400_000)),
  moveTimeout: v.optional(v.pipe(v.number(), v.minValue(0), v.maxValue(86_400))),
  wantsReplays: v.boolean(),
});

const RUN: DocumentFormat<v.InferOutput<typeof RunSchema>> = { noun: 'job', schema: RunSchema };

/** A series, with only the identities of its bots. */
export interface Run extends Omit<Series, 'bots'> {
  readonly since: number;
  readonly bots: readonly (Identity | null)[];
}

export function makeRun({
  setup: { ruleset, rules },
  bots,
  options,
  schedule,
  wantsReplays,
}: Series): string {
  return makeDocument(RUN, {
    serpentry: VERSION,
    since: Date.now(),
    ruleset,
    rules: makeRuleTexts(rules, ruleNamesFor(rules.kind)),
    map: rules.map && makeMap(rules.map),
    bots: bots.map((bot) => bot && identityOf(bot)),
    schedule: { ...schedule, pairings: schedule.pairings.map((bots) => [...bots]) },
    timeout: options.timeout,
    moveTimeout: options.moveTimeout,
    wantsReplays,
  });
}

/** Throws an `InputError` that says why this worker cannot take part. */
export function parseRun(text: string): Run {
  const { serpentry, ruleset, rules, map, timeout, moveTimeout, ...run } = parseDocument(RUN, text);
  if (serpentry !== VERSION)
    throw new InputError(`it has Serpentry ${VERSION}, not ${serpentry.slice(0, 40)}`);
  const setup: Setup = { ruleset, rules: parseRules(ruleset, rules, map === null ? null : parseMap(map)) };
  if (run.schedule.pairings.some((bots) => bots.length !== setup.rules.players))
    throw new InputError('its seats do not fit its rules');
  return { ...run, setup, options: { timeout, moveTimeout } };
}

export const GameSchema = v.object({ game: whole(0), params: v.optional(v.array(ParamsSchema)) });

export const ReportSchema = v.variant('kind', [
  v.object({ kind: v.literal('joined'), worker: v.string() }),
  v.object({ kind: v.picklist(['refused', 'left']), worker: v.string(), reason: v.string() }),
  v.object({
    kind: v.literal('played'),
    game: whole(0),
    result: ResultSchema,
    record: v.optional(v.object({ replay: v.string(), outputs: v.array(v.string()) })),
  }),
]);

export type Report = v.InferOutput<typeof ReportSchema>;

const PREFIX = 'serpentry';
const RUNS = `${PREFIX}:runs`;
const stateKey = (id: string): string => `${PREFIX}:run:${id}`;

/** How often each side looks at Redis by itself. */
export const BEAT_MS = 250;

/** A command that has not been heard of for this long is taken to be gone. */
const ALIVE_MS = 5000;

/** A game whose worker has not been heard of for this long is given to another. */
const LOCK_MS = 5000;

const RUN_ID = /^[\da-f-]{36}$/;

export type QueueName = 'games' | 'reports';

/** Throws unless BullMQ can work there. Its own check is off, since it prints again for every queue and its error is unheard. */
async function checkRedis(client: Redis, info: RedisInfo, tell: (message: string) => void): Promise<void> {
  const { redis_version: version, maxmemory, maxmemory_policy: policy = 'noeviction' } = info;
  if (version && Number.parseInt(version, 10) < 5)
    throw new Error(`it is version ${version}, which is too old for workers`);
  // One that is full or read-only would still answer a ping.
  await client.eval(`redis.call('SET', KEYS[1], '', 'PX', 1)`, 1, stateKey('probe'));
  if (policy !== 'noeviction' && maxmemory !== '0')
    tell(
      `once it is full, Redis may drop queued games: set its maxmemory-policy to noeviction, not ${policy}`,
    );
}

/** Redis as both sides use it. */
export class Exchange {
  /** For the list of runs. Its calls fail at once while Redis is away. */
  readonly #quick: Redis;
  /** For BullMQ, whose workers need calls that wait until Redis is back. */
  readonly #patient: Redis;

  /** Throws an `InputError` if Redis cannot be used. `tell` hears when it goes away and comes back. */
  static async connect(address: string, tell: (message: string) => void): Promise<Exchange> {
    const quick = await connectRedis(address, (client, info) => checkRedis(client, info, tell), tell);
    let isAway = false;
    quick.on('reconnecting', () => {
      if (!isAway) tell('Redis is away; games go on when it is back');
      isAway = true;
    });
    quick.on('ready', () => {
      if (isAway) tell('Redis is back');
      isAway = false;
    });
    return new Exchange(quick);
  }

  private constructor(quick: Redis) {
    this.#quick = quick;
    this.#patient = quick.duplicate({
      lazyConnect: false,
      enableOfflineQueue: true,
      maxRetriesPerRequest: null,
      commandTimeout: undefined,
      socketTimeout: undefined,
      // A machine that is switched off closes no connection.
      keepAlive: ALIVE_MS,
    });
    this.#patient.on('error', () => {}).setMaxListeners(0);
    // With no time limit of its own, it would wait many minutes on a connection that has gone silent.
    quick.on('reconnecting', () => this.#patient.status === 'ready' && this.#patient.disconnect(true));
  }

  get isReady(): boolean {
    return this.#quick.status === 'ready';
  }

  queue(name: QueueName, run: string): Queue {
    return new Queue(`${name}-${run}`, {
      connection: this.#patient,
      prefix: PREFIX,
      skipVersionCheck: true,
      // Nothing reads BullMQ's events or its finished jobs.
      skipMetasUpdate: true,
      defaultJobOptions: { removeOnComplete: true, removeOnFail: true, stackTraceLimit: 0 },
    }).on('error', () => {});
  }

  consume(name: QueueName, run: string, concurrency: number, work: (data: unknown) => Promise<void>): Worker {
    const options: WorkerOptions = {
      connection: this.#patient,
      prefix: PREFIX,
      skipVersionCheck: true,
      concurrency,
      lockDuration: LOCK_MS,
      stalledInterval: 1000,
      maxStalledCount: Number.MAX_SAFE_INTEGER,
      drainDelay: 1,
      runRetryDelay: BEAT_MS,
    };
    // Its errors are those of a Redis that is away or has come back empty, and the command makes up for both.
    return new Worker(`${name}-${run}`, (job) => work(job.data), options).on('error', () => {});
  }

  /** A command does this again and again while it wants games played. */
  async announce(id: string, run: string): Promise<void> {
    await this.#quick.set(stateKey(id), 'open', 'PX', ALIVE_MS);
    if (!(await this.#quick.hexists(RUNS, id))) await this.#quick.hset(RUNS, id, run);
  }

  /** Each run's state. It is `silent` if its command may have been killed or suspended. */
  async runs(): Promise<Map<string, 'open' | 'over' | 'silent'>> {
    const ids = (await this.#quick.hkeys(RUNS)).filter((id) => RUN_ID.test(id));
    const states = ids.length > 0 ? await this.#quick.mget(ids.map(stateKey)) : [];
    return new Map(
      ids.map((id, at) => [id, states[at] === 'open' ? 'open' : states[at] ? 'over' : 'silent']),
    );
  }

  async textOf(id: string): Promise<string | null> {
    return this.#quick.hget(RUNS, id);
  }

  /** Tells the workers at once. Whoever comes by once they have all left clears up after them. */
  async endRun(id: string): Promise<void> {
    await this.#quick.multi().set(stateKey(id), 'over', 'PX', ALIVE_MS).hset(RUNS, id, '').exec();
    await this.#empty(id);
  }

  /** Removes what silent runs have left. A command that was only suspended puts its own back. */
  async sweep(): Promise<void> {
    for (const [id, state] of await this.runs()) {
      if (state !== 'silent') continue;
      await this.#empty(id);
      await this.#quick.hdel(RUNS, id);
    }
  }

  async #empty(id: string): Promise<void> {
    for (const queue of [this.queue('games', id), this.queue('reports', id)]) {
      await queue.obliterate({ force: true });
      await queue.close();
    }
  }

  close(): void {
    this.#quick.disconnect();
    this.#patient.disconnect();
  }
}
