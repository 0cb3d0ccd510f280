// The hunter against open-source Battlesnake champions, each at the address in its environment variable.
// All rows take many hours, so `ROWS` picks some by a pattern, and `SEEDS` some of their games.

import { rateOf } from '../../src/base/interval.ts';
import { sideStream } from '../../src/base/random.ts';
import { makeRequest } from '../../src/battlesnake/make-request.ts';
import { hunter } from '../../src/bots/hunter/hunter.ts';
import { isOver } from '../../src/engine/game.ts';
import { createGame, createRules, type RulesetName, step, UP } from '../../src/engine/index.ts';
import { Endpoint } from '../../src/runner/http.ts';
import { type Figure, median } from '../figures.ts';
import { isAskedRow, seedsUpTo } from '../games.ts';

interface Row {
  readonly ruleset: RulesetName;
  /** In capitals, each is the variable with its address. */
  readonly rivals: readonly string[];
  readonly leastPercent: number;
  /** The hunter's time, and the `timeout` in each request. Set a champion up to think for all of it. */
  readonly ms?: number;
}

const three = (name: string): string[] => [name, name, name];

const ROWS: readonly Row[] = [
  { ruleset: 'arena', rivals: ['shapeshifter'], leastPercent: 80 },
  { ruleset: 'arena', rivals: three('shapeshifter'), leastPercent: 45 },
  { ruleset: 'arena-royale', rivals: three('shapeshifter'), leastPercent: 40 },
  { ruleset: 'arena-wrapped', rivals: three('shapeshifter'), leastPercent: 40 },
  { ruleset: 'arena-constrictor', rivals: three('shapeshifter'), leastPercent: 40 },
  { ruleset: 'arena', rivals: ['snork'], leastPercent: 55 },
  { ruleset: 'arena', rivals: three('snork'), leastPercent: 40 },
  { ruleset: 'arena', rivals: ['shapeshifter', 'snork', 'shapeshifter'], leastPercent: 40 },
  { ruleset: 'arena-constrictor', rivals: three('shapeshifter'), leastPercent: 40, ms: 400 },
  { ruleset: 'arena', rivals: three('shapeshifter'), leastPercent: 40, ms: 400 },
];

const THINKING_MS = 25;
const SEEDS = seedsUpTo(200);
/** An answer counts however late it is, up to this, so that a busy machine decides no game. */
const TRANSPORT_MS = 10_000;

interface Champion {
  readonly endpoint: Endpoint;
  readonly version: string;
}

interface Game {
  /** Null for a draw that the hunter was in. */
  readonly isWon: boolean | null;
  /** The champions' answers that were bad, or never came. */
  readonly faults: number;
  /** Of each move, in milliseconds. */
  readonly ownTimes: readonly number[];
  readonly theirTimes: readonly number[];
}

export async function* measure(): AsyncGenerator<Figure> {
  for (const row of ROWS) {
    const { ruleset, rivals, ms = THINKING_MS } = row;
    const name = `${ruleset} at ${ms} ms against ${rivals.join(', ')}`;
    if (!isAskedRow(name)) continue;
    const missing = rivals.find((rival) => !process.env[rival.toUpperCase()]);
    if (missing) {
      console.log(`      ${name} is skipped: ${missing.toUpperCase()} does not give an address`);
      continue;
    }
    const champions: Champion[] = [];
    for (const rival of rivals) {
      const endpoint = new Endpoint(process.env[rival.toUpperCase()] as string);
      champions.push({ endpoint, version: (await endpoint.greet(TRANSPORT_MS)).version });
    }
    const games: Game[] = [];
    for (const seed of SEEDS) {
      games.push(await play(ruleset, champions, ms, seed));
      console.error(`      ${name}: ${describeScore(games)} after ${games.length} of ${SEEDS.length}`);
    }
    yield* figuresOf(name, games, row.leastPercent);
  }
}

/** The snakes think one after another, so that none takes the processor from another. It ends when the hunter is out. */
async function play(
  ruleset: RulesetName,
  champions: readonly Champion[],
  ms: number,
  seed: number,
): Promise<Game> {
  const players = champions.length + 1;
  const { position, random } = createGame(createRules(ruleset, { players }), seed);
  const own = seed % players;
  const player = hunter(sideStream(seed, own));
  const seated = champions.map((champion, index) => ({ ...champion, seat: (own + 1 + index) % players }));
  const snakes = position.snakes.map(({ seat }) => ({ name: `snake ${seat}` }));
  const context = { gameId: crypto.randomUUID(), timeout: ms, snakes };
  const request = (seat: number): string => JSON.stringify(makeRequest(position, seat, context));
  const [ownTimes, theirTimes]: number[][] = [[], []];
  const turns: number[] = Array(players).fill(UP);
  let faults = 0;

  for (const { endpoint, seat } of seated) await endpoint.notify('start', request(seat), TRANSPORT_MS);
  while (!isOver(position) && position.snakes[own].lives > 0) {
    const started = performance.now();
    turns[own] = player.turnInTime(position, own, () => performance.now() < started + ms);
    ownTimes.push(performance.now() - started);
    for (const { endpoint, version, seat } of seated) {
      if (position.snakes[seat].lives === 0) continue;
      const asked = performance.now();
      const { answer } = await endpoint.askMove(request(seat), TRANSPORT_MS, version);
      if (answer) turns[seat] = answer.move;
      else faults++;
      theirTimes.push(performance.now() - asked);
    }
    step(position, turns, random);
  }
  for (const { endpoint, seat } of seated) await endpoint.notify('end', request(seat), TRANSPORT_MS);
  const isDraw = position.winner === null && (position.end !== null || position.snakes[own].lives > 0);
  return { isWon: isDraw ? null : position.winner === own, faults, ownTimes, theirTimes };
}

/** A win over a champion that failed to answer is no win. */
function scoreOf(games: readonly Game[]): { wins: number; losses: number } {
  return {
    wins: games.filter(({ isWon, faults }) => isWon && faults === 0).length,
    losses: games.filter(({ isWon }) => isWon === false).length,
  };
}

function describeScore(games: readonly Game[]): string {
  const { wins, losses } = scoreOf(games);
  return `${wins}-${losses}`;
}

function* figuresOf(name: string, games: readonly Game[], leastPercent: number): Generator<Figure> {
  const { wins, losses } = scoreOf(games);
  const rate = rateOf(wins, wins + losses);
  const [low, high] = [rate.low, rate.high].map((share) => Math.round(100 * share));
  const percent = 100 * rate.share;
  yield {
    what: name,
    measured: `${describeScore(games)} of ${games.length}: ${percent.toFixed(1)}% (${low} to ${high})`,
    target: `${leastPercent}%`,
    met: percent >= leastPercent,
  };
  const faults = games.reduce((sum, { faults }) => sum + faults, 0);
  const theirTimes = games.flatMap(({ theirTimes }) => theirTimes);
  const medians = [theirTimes, games.flatMap(({ ownTimes }) => ownTimes)].map((times) =>
    median(times).toFixed(0),
  );
  yield {
    what: `Their faults; their median move, and the hunter's`,
    measured: `${faults} in ${theirTimes.length} moves; ${medians.join(' and ')} ms`,
    target: 'no faults',
    met: faults === 0,
  };
}
