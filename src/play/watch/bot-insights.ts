import { type Insight, isInspectable } from '../../bots/insight.ts';
import { SlimePlayer } from '../../bots/slime.ts';
import type { Cell } from '../../engine/board/grid.ts';
import { type ReadClock, timeLimit } from '../match/clock.ts';
import type { Round } from '../match/round.ts';
import type { Seat } from '../match/seats.ts';
import { Forecast } from './forecast.ts';

/** What a frame may spend on playing ahead, for all seats together. */
const FORECAST_MS = 2;

/** What the bots of a round are planning. Reading it never changes the game. */
export class BotInsights {
  readonly #round: Round;
  readonly #seats: readonly Seat[];
  readonly #forecasts: Forecast[] = [];

  constructor(round: Round, seats: readonly Seat[]) {
    this.#round = round;
    this.#seats = seats;
  }

  /** By snake. A bot that does not tell gets a forecast for a plan; people and the dead have nothing. */
  read(readClock: ReadClock): Insight[] {
    const { position, players } = this.#round;
    if (position.end !== null) return [];
    const bots = this.#seats.filter(({ kind }) => kind === 'bot').length;
    return position.snakes.map(({ seat, lives }) => {
      const [player, seated] = [players[seat], this.#seats[seat]];
      if (lives === 0 || seated.kind !== 'bot') return {};
      if (isInspectable(player)) return player.insight(position, seat);
      this.#forecasts[seat] ??= new Forecast(seated.bot, position, seat);
      return { plan: this.#forecasts[seat].pathFrom(position, timeLimit(FORECAST_MS / bots, readClock)) };
    });
  }
}

/** The slime of all the bots together, if any of them leaves some. */
export function slimeIn(insights: readonly Insight[]): ((cell: Cell) => number) | undefined {
  const trails = insights.flatMap(({ slime }) => slime ?? []);
  if (trails.length === 0) return undefined;
  return (cell) => trails.reduce((sum, slimeAt) => sum + slimeAt(cell), 0);
}

/** The slime alone, for a screen that can show nothing else. Asking other bots would set them to work for nothing. */
export function slimeOf({ players, position }: Round): ((cell: Cell) => number) | undefined {
  return slimeIn(
    players.map((player, seat) =>
      player instanceof SlimePlayer && position.snakes[seat].lives > 0 ? player.insight(position) : {},
    ),
  );
}
