import { type RatedGame, type Rating, ratingsOf } from '../../../arena/ratings.ts';
import { countDeaths, type DeathCounts, describeDeathCounts, placesOf } from '../../../arena/standings.ts';
import type { BatchResult } from '../../games/chunks.ts';
import { type Conduct, conductOf, describeLatency } from '../../games/conduct.ts';

export interface FinishedGame extends RatedGame {
  readonly index: number;
  readonly result: BatchResult;
}

export interface Standing extends Rating, Conduct {
  readonly bot: string;
  readonly games: number;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
  readonly deaths: DeathCounts;
}

/** A draw is a first place that is shared. */
export function outcomeFor({ bots, result }: RatedGame, bot: number): 'win' | 'draw' | 'loss' {
  const seat = bots.indexOf(bot);
  if (result.winner !== null) return result.winner === seat ? 'win' : 'loss';
  return placesOf(result)[seat] === 0 ? 'draw' : 'loss';
}

/** Best first. A bot that has not played has no row. */
export function standingsOf(names: readonly string[], games: readonly FinishedGame[]): Standing[] {
  const rows = ratingsOf(names.length, games).map((rating, bot) => {
    const own = games.filter(({ bots }) => bots.includes(bot));
    const outcomes = own.map((game) => outcomeFor(game, bot));
    const [wins, draws, losses] = ['win', 'draw', 'loss'].map(
      (wanted) => outcomes.filter((outcome) => outcome === wanted).length,
    );
    const seated = own.map(({ bots, result }) => ({
      seed: result.seed,
      snake: result.snakes[bots.indexOf(bot)],
    }));
    const deaths = countDeaths(seated.map(({ snake }) => snake));
    return {
      bot: names[bot],
      ...rating,
      games: own.length,
      wins,
      draws,
      losses,
      deaths,
      ...conductOf(seated),
    };
  });
  return rows.filter((row) => row.games > 0).sort((a, b) => b.rating - a.rating);
}

export const HEADINGS = [
  'Bot',
  'Rating',
  '±',
  'Games',
  'Wins',
  'Draws',
  'Losses',
  'Faults',
  'Latency',
  'Deaths',
];

/** A row under `HEADINGS`, for the terminal and the report alike. */
export function cellsOf({
  bot,
  rating,
  uncertainty,
  games,
  wins,
  draws,
  losses,
  faults,
  latency,
  deaths,
}: Standing): string[] {
  return [
    bot,
    rating.toFixed(1),
    uncertainty.toFixed(1),
    ...[games, wins, draws, losses, faults?.count ?? 0].map((amount) => amount.toLocaleString('en')),
    latency ? describeLatency(latency) : '-',
    describeDeathCounts(deaths),
  ];
}
