import { createRules } from 'serpentry';
import { hunter, slime } from 'serpentry/bots';
import type { Figure } from './figures.ts';
import { duels, Stopwatch } from './games.ts';

const GAMES = 200;

export function* measure(): Generator<Figure> {
  const stopwatch = new Stopwatch(hunter);
  const boards = {
    'an empty board': () => createRules('battle'),
    'generated maps': (seed: number) => createRules('battle', { density: 5 + 5 * ((seed >> 1) % 8) }),
  };
  for (const [where, rulesFor] of Object.entries(boards)) {
    yield { what: `Hunter against slime on ${where}`, ...duels([stopwatch.bot, slime], GAMES, rulesFor, 85) };
  }
  const mean = stopwatch.total / stopwatch.moves;
  yield { what: 'A move in those duels', measured: `${mean.toFixed(2)} ms`, target: '2 ms', met: mean <= 2 };
}
