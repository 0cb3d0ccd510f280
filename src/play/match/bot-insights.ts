import { type Insight, isOpen } from '../../bots/insight.ts';
import { SlimePlayer } from '../../bots/slime.ts';
import type { Cell } from '../../engine/board/grid.ts';
import { type ReadClock, timeLimit } from './clock.ts';
import { Forecast } from './forecast.ts';
import type { Round } from './round.ts';

/** What a frame may spend on playing ahead, for all seats together. */
const FORECAST_MS = 2;

/** What the bots of a round have in mind. Reading it never changes the game. */
export class BotInsights {
  readonly #round: Round;
  readonly #forecasts: Forecast[] = [];

  constructor(round: Round) {
    this.#round = round;
  }

  /** By seat. A bot that does not tell gets a forecast for a plan; people and the dead have nothing. */
  read(readClock: ReadClock): Insight[] {
    const { position, players, seatedBots } = this.#round;
    if (position.end !== null) return [];
    return seatedBots.map(({ bot }, seat) => {
      const player = players[seat];
      if (position.snakes[seat].lives === 0) return {};
      if (isOpen(player)) return player.insight(position, seat);
      this.#forecasts[seat] ??= new Forecast(bot, position, seat);
      const hasTime = timeLimit(FORECAST_MS / seatedBots.length, readClock);
      return { plan: this.#forecasts[seat].pathFrom(position, hasTime) };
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
