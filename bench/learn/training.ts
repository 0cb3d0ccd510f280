import { MODEL, scoreOf, train } from '../command.ts';
import type { Figure } from '../figures.ts';

/** Training seeds that no setting was tuned on. */
const FIRST_SEED = 101;

export function* measure(): Generator<Figure> {
  yield trained('--method dqn --seconds 2', 10, 30, 9);
  yield trained('--method evolve --seconds 45', 3, 120, 3);
  yield trained('--method evolve --senses rich --seconds 120', 1, 300, 1);
  yield trained('--method dqn --senses rich --seconds 120', 1, 300, 1);
}

function trained(flags: string, runs: number, least: number, needed: number): Figure {
  const scores = Array.from({ length: runs }, (_, run) => {
    train(`${flags} --seed ${FIRST_SEED + run}`);
    return scoreOf(MODEL).mean;
  });
  return {
    what: flags,
    measured: scores.map((score) => score.toFixed(0)).join(' '),
    target: `${least}, for ${needed} of ${runs}`,
    met: scores.filter((score) => score >= least).length >= needed,
  };
}
