import { InputError } from '../../base/errors.ts';
import type { Cell } from '../../engine/board/grid.ts';
import { bodyOf } from '../../engine/core/body.ts';
import { foodsOf, lengthOf, type Position, type Snake } from '../../engine/core/position.ts';
import { BOARD_MODES } from '../../engine/rules/modes.ts';
import { type Rules, ruleKey } from '../../engine/rules/rules.ts';
import type { Customizations } from '../agents.ts';
import type { Point } from './read.ts';

/** What a request says besides the position. */
export interface RequestContext {
  readonly gameId: string;
  readonly timeout: number;
  /** By seat. The latency and the shout are those of the last answer. */
  readonly snakes: readonly SnakeContext[];
}

export interface SnakeContext {
  readonly name: string;
  readonly latency?: number;
  readonly shout?: string;
  readonly customizations?: Customizations;
}

/** The request that a seat gets, with every field of the API. */
export function makeRequest(position: Position, seat: number, context: RequestContext): object {
  const { grid, snakes, hazards, steps } = position;
  const pointOf = (cell: Cell): Point => ({ x: grid.x[cell], y: grid.height - 1 - grid.y[cell] });

  function describe(snake: Snake): object {
    const {
      name,
      latency = 0,
      shout = '',
      customizations = { color: '', head: '', tail: '' },
    } = context.snakes[snake.seat];
    // A dead snake has left our board, but the request that ends its game still needs a body.
    const cells =
      snake.length > 0 ? [...bodyOf(position, snake), ...Array(snake.growth).fill(snake.tail)] : [snake.head];
    const body = cells.map(pointOf);
    const length = Math.max(1, lengthOf(position, snake));
    const id = `${context.gameId}-${snake.seat}`;
    return {
      id,
      name,
      latency: `${latency}`,
      health: snake.health,
      body,
      head: body[0],
      length,
      shout,
      squad: '',
      customizations,
    };
  }

  const stacked: Point[] = [];
  hazards?.forEach((count, cell) => {
    for (let layer = 0; layer < count; layer++) stacked.push(pointOf(cell));
  });
  return {
    game: describeGame(position.rules, context),
    turn: steps,
    board: {
      height: grid.height,
      width: grid.width,
      snakes: snakes.filter(({ lives }) => lives > 0).map(describe),
      food: foodsOf(position).map(pointOf),
      hazards: stacked,
    },
    you: describe(snakes[seat]),
  };
}

function describeGame(rules: Rules, { gameId, timeout }: RequestContext): object {
  const settings = {
    foodSpawnChance: rules.foodChance,
    minimumFood: rules.foods,
    hazardDamagePerTurn: rules.hazardDamage,
    hazardMap: '',
    hazardMapAuthor: '',
    royale: { shrinkEveryNTurns: rules.hazardEvery || 25 },
    squad: { allowBodyCollisions: false, sharedElimination: false, sharedHealth: false, sharedLength: false },
  };
  const ruleset = { name: rulesetNameOf(rules), version: 'serpentry', settings };
  return { id: gameId, ruleset, map: rules.hazardEvery > 0 ? 'royale' : 'standard', timeout, source: '' };
}

function rulesetNameOf({ wrap, constrictor, hazardEvery, players }: Rules): string {
  if (constrictor) return wrap ? 'wrapped_constrictor' : 'constrictor';
  if (wrap) return 'wrapped';
  if (players === 1) return 'solo';
  return hazardEvery > 0 ? 'royale' : 'standard';
}

/** Throws unless the API can tell a bot all that matters about a game under these rules. */
export function checkDescribable(rules: Rules): void {
  const faults = {
    '--moves in-turn': rules.moves !== 'together',
    '--map': rules.map !== null,
    '--density': rules.density > 0,
    '--growth': rules.growth !== 1,
    '--health': rules.health !== 100,
    ...Object.fromEntries(
      [...BOARD_MODES, 'fog' as const].map((name) => [`--${ruleKey(name)}`, Boolean(rules[name])]),
    ),
  };
  const [flag] = Object.entries(faults).find(([, isFault]) => isFault) ?? [];
  if (flag)
    throw new InputError(
      `the Battlesnake API cannot describe ${flag}; choose one of the arena rulesets as it is`,
    );
}
