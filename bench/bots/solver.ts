import { execFileSync } from 'node:child_process';
import { createRules, type Position, type Rules } from 'serpentry';
import { slime, solver } from 'serpentry/bots';
import { type Figure, sumOverSeeds } from '../figures.ts';
import { play, Stopwatch } from '../games.ts';

/** The program of twanvl/snake, whose cell tree holds the record that we know of. */
const PEER = process.env.CELL_TREE;

/** The time of a step under nibbles, whose board is 80x50. */
const LIVE_MS = 80;

export function* measure(): Generator<Figure> {
  yield* filling(30, 200, 46_000, 0.9);
  yield* filling(10, 2000, 960);
  yield losses();
  yield* [waiting(80, 50), waiting(5, 5)];
  yield amongWalls();
}

/** No loop covers a board with two odd sides, so there the head must be able to follow the tail. */
function soloRules(width: number, height: number): Rules {
  const tailCell = (width * height) % 2 === 0 ? 'fatal' : 'free';
  return createRules('classic', { size: { width, height }, startLength: 1, tailCell });
}

const whole = (value: number): string => Math.round(value).toLocaleString('en');

function* filling(side: number, games: number, most: number, mostSeconds?: number): Generator<Figure> {
  const rules = soloRules(side, side);
  const before = process.cpuUsage();
  const ends = Array.from({ length: games }, (_, game) => play(rules, [solver], game + 1).position);
  const { user, system } = process.cpuUsage(before);
  const seconds = (user + system) / 1e6 / games;
  const steps = ends.reduce((sum, position) => sum + position.steps, 0) / games;
  const peer = PEER ? playPeer(PEER, side, games) : undefined;
  yield {
    what: `Mean steps to fill ${side}x${side}, ${whole(games)} games`,
    measured: `${whole(steps)} (cell tree ${peer ? whole(peer.steps) : 'not run; set CELL_TREE'})`,
    target: whole(most),
    met: steps <= most && ends.every(({ end }) => end === 'won'),
  };
  if (mostSeconds === undefined) return;
  yield {
    what: 'CPU for such a game',
    measured: `${seconds.toFixed(2)} s${peer ? ` (cell tree ${peer.seconds.toFixed(2)} s)` : ''}`,
    target: `${mostSeconds} s`,
    met: seconds <= mostSeconds,
  };
}

function playPeer(program: string, side: number, games: number): { steps: number; seconds: number } {
  const started = performance.now();
  const output = execFileSync(program, `cell-variant -s ${side} -n ${games} -q -j 1`.split(' '), {
    encoding: 'utf8',
  });
  return {
    steps: Number(/mean ([\d.]+)/.exec(output)?.[1]),
    seconds: (performance.now() - started) / 1000 / games,
  };
}

/** Every pair of sides from 4 to 20, in turn. */
function losses(): Figure {
  const lost = sumOverSeeds(1, 10_000, (seed) => {
    const rules = soloRules(4 + (seed % 17), 4 + (Math.floor(seed / 17) % 17));
    return play(rules, [solver], seed).position.end === 'won' ? 0 : 1;
  });
  return { what: 'Games lost in 10,000 of mixed sizes', measured: `${lost}`, target: '0', met: lost === 0 };
}

function waiting(width: number, height: number): Figure {
  const stopwatch = new Stopwatch(solver);
  const { end, steps } = play(soloRules(width, height), [stopwatch.bot], 1).position;
  return {
    what: `Filling ${width}x${height}, and its longest move`,
    measured: `${end} in ${whole(steps)} steps, ${stopwatch.longest.toFixed(1)} ms`,
    target: `won, ${LIVE_MS} ms`,
    met: end === 'won' && stopwatch.longest <= LIVE_MS,
  };
}

function amongWalls(): Figure {
  const [ours, slimes] = [solver, slime].map((bot) =>
    Array.from({ length: 200 }, (_, game) => {
      return play(createRules('classic', { density: 5 + 5 * (game % 4) }), [bot], game + 1).position;
    }),
  );
  const describe = (ends: Position[]): string => {
    const length = ends.reduce((sum, { snakes }) => sum + snakes[0].length, 0) / ends.length;
    return `${crashesIn(ends)}, length ${whole(length)}`;
  };
  return {
    what: 'Crashes in 200 games on generated maps',
    measured: `${describe(ours)} (slime ${describe(slimes)})`,
    target: 'fewer than slime',
    met: crashesIn(ours) < crashesIn(slimes),
  };
}

function crashesIn(ends: readonly Position[]): number {
  return ends.filter(({ end }) => end === 'crashed').length;
}
