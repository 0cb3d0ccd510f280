import { execFileSync } from 'node:child_process';
import { CLI } from '../test/support/app.ts';
import { type Figure, median } from './figures.ts';

const ROUNDS = 21;

function millisecondsFor(words: readonly string[]): number {
  const started = performance.now();
  execFileSync(process.execPath, words);
  return performance.now() - started;
}

export function* measure(): Generator<Figure> {
  for (const words of [['--version'], ['run', '--bots', 'greedy']]) {
    const rounds = Array.from({ length: ROUNDS }, () =>
      [
        [CLI, ...words],
        ['-e', ''],
      ].map(millisecondsFor),
    );
    const [ours, bare] = [0, 1].map((side) => median(rounds.map((round) => round[side])));
    yield {
      what: `serpentry ${words.join(' ')}`,
      measured: `${(ours / bare).toFixed(1)}x (${ours.toFixed(0)} ms, bare node ${bare.toFixed(0)} ms)`,
      target: '3x',
      met: ours <= 3 * bare,
    };
  }
}
