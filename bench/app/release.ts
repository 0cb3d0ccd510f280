// This build beside an earlier one. RELEASE names a built checkout of that.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { CLI } from '../../test/support/app.ts';
import { folder } from '../command.ts';
import { type Figure, median } from '../figures.ts';

const ROUNDS = 7;
const MOST = 1.05;

/** A second or so of each thing that the other parts time. */
const JOBS = {
  Start: '--version',
  'One game': 'run --bots greedy --record .',
  'Solo steps': 'run nibbles --bots greedy --games 8000 --threads 1',
  'Battle steps': 'run battle --bots greedy,greedy,greedy,greedy --games 2500 --threads 1',
  'Slime among walls': 'run --bots slime --density 10 --games 300 --threads 1',
  Hunter: 'run battle --bots hunter,slime --games 2 --threads 1',
  Solver: 'run --bots solver --size 24x24 --games 4 --threads 1',
  'A model': 'run neuro --bots neuro-rich --games 2 --threads 1',
  'A run on two threads': 'run --bots greedy --games 100000 --threads 2',
  DQN: 'train --updates 80000 --out model.json',
  Evolution: 'train --method evolve --generations 20 --threads 2 --out model.json',
  Sound: 'synth --seconds 120 --mix out.wav',
  'A GIF': 'replay classic-1.json --gif out.gif',
};

function millisecondsFor(cli: string, line: string): number {
  const started = performance.now();
  execFileSync(process.execPath, [cli, ...line.split(' ')], { cwd: folder, stdio: 'ignore' });
  return performance.now() - started;
}

export function* measure(): Generator<Figure> {
  const { RELEASE } = process.env;
  if (!RELEASE) return;
  const theirs = join(RELEASE, 'dist/lib/cli.js');
  for (const [what, line] of Object.entries(JOBS)) {
    const rounds = Array.from({ length: ROUNDS }, () =>
      [CLI, theirs].map((cli) => millisecondsFor(cli, line)),
    );
    const [now, before] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    yield {
      what: `${what}, against the release`,
      measured: `${(now / before).toFixed(2)}x (${now.toFixed(0)} ms, ${before.toFixed(0)} ms)`,
      target: `${MOST}x`,
      met: now <= MOST * before,
    };
  }
}
