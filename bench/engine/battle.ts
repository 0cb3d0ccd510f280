import { type Bot, createRules, type RulesetName } from 'serpentry';
import { greedy, slime } from 'serpentry/bots';
import { type Figure, median, millions, rateOf, sumOverSeeds } from '../figures.ts';
import { duels, play } from '../games.ts';

const GAMES = 2000;

export function* measure(): Generator<Figure> {
  yield speed('battle', 1e6);
  yield speed('arena', 2e6);
  yield fairness('greedy', greedy);
  yield fairness('slime', slime);
  yield {
    what: 'Slime against greedy, seats alternating',
    ...duels([slime, greedy], GAMES, () => createRules('battle'), 65),
  };
  yield circling();
}

function speed(ruleset: RulesetName, target: number): Figure {
  const rules = createRules(ruleset, { players: 4 });
  const work = (): number =>
    sumOverSeeds(
      1,
      ruleset === 'arena' ? 20_000 : 500,
      (seed) => play(rules, Array(4).fill(greedy), seed).position.steps,
    );
  const rate = median(Array.from({ length: 5 }, () => rateOf(work)));
  return {
    what: `Steps of ${ruleset}, four greedy bots`,
    measured: millions(rate),
    target: millions(target),
    met: rate >= target,
  };
}

function fairness(name: string, bot: Bot): Figure {
  const rules = createRules('battle', { players: 4 });
  const winners = Array.from(
    { length: GAMES },
    (_, game) => play(rules, Array(4).fill(bot), game + 1).position.winner,
  );
  const decided = winners.filter((winner) => winner !== null);
  const shares = [0, 1, 2, 3].map(
    (seat) => (100 * decided.filter((winner) => winner === seat).length) / decided.length,
  );
  return {
    what: `Wins by seat, four ${name} bots`,
    measured: shares.map((share) => `${share.toFixed(1)}%`).join(' '),
    target: '22 to 28%',
    met: shares.every((share) => share >= 22 && share <= 28),
  };
}

/** A game that has not ended was given up for going nowhere. */
function circling(): Figure {
  const [slimes, greedies] = [slime, greedy].map((bot) =>
    sumOverSeeds(1, 400, (seed) => {
      const rules = createRules('classic', { size: { width: 40, height: 30 }, density: 5 + 5 * (seed % 8) });
      return play(rules, [bot], seed).position.end === null ? 1 : 0;
    }),
  );
  return {
    what: 'Stalls in 400 solo games on generated maps',
    measured: `slime ${slimes} (greedy ${greedies})`,
    target: '0',
    met: slimes === 0,
  };
}
