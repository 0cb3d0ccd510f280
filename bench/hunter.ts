import { createRules, type RuleChanges } from 'serpentry';
import { hunter, slime } from 'serpentry/bots';
import type { Figure } from './figures.ts';
import { play, Stopwatch } from './games.ts';

const GAMES = 200;

export function* measure(): Generator<Figure> {
  const stopwatch = new Stopwatch(hunter);
  yield duels('an empty board', stopwatch, () => ({}));
  yield duels('generated maps', stopwatch, (seed) => ({ density: 5 + 5 * ((seed >> 1) % 8) }));
  const mean = stopwatch.total / stopwatch.moves;
  yield { what: 'A move in those duels', measured: `${mean.toFixed(2)} ms`, target: '2 ms', met: mean <= 2 };
}

function duels(where: string, { bot }: Stopwatch, changesFor: (seed: number) => RuleChanges): Figure {
  let [wins, decided] = [0, 0];
  for (let seed = 1; seed <= GAMES; seed++) {
    const seat = seed % 2;
    const rules = createRules('battle', changesFor(seed));
    const { winner } = play(rules, [slime, slime].with(seat, bot), seed).position;
    if (winner !== null) decided++;
    if (winner === seat) wins++;
  }
  return {
    what: `Hunter against slime on ${where}`,
    measured: `${((100 * wins) / decided).toFixed(1)}% of ${decided} decided`,
    target: '85%',
    met: wins >= 0.85 * decided,
  };
}
