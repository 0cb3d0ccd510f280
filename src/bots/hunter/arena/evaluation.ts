// How good any position is for one snake where snakes move together. Values are roughly log-odds of winning.
import { distance, NOWHERE } from '../../../engine/board/grid.ts';
import { lengthOf, type Position, type Snake, stepsLeft } from '../../../engine/core/position.ts';
import { nearestFood } from '../../survival.ts';
import { type ArenaTerritory, NEVER } from './territory.ts';

/** The cells that are shared out as territory: all of a 19x19 board, and the nearest on a larger one. */
export const MAX_TERRITORY_CELLS = 400;

export const W = { room: 0.4, section: 0.3, lead: 2, food: 0.3, hunger: 3, trap: 3, rivals: 1, far: 0.01 };
const LEAD_HALVING_SECTIONS = 3;
const FOOD_HALVING_STEPS = 4;
/** Hunger counts once less than this much health would be left at the nearest food. */
const SAFE_HEALTH = 40;
/** Added to the steps to a food that it is not first to. */
const CONTESTED_FOOD_STEPS = 10;
/** A snake that must wait this many more steps than it has cells is taken to be shut in for good. */
const HOPELESS_WAIT = 4;
/** Over the last steps before a limit, the lead comes to count up to this many times more. */
const LAST_STEPS = 100;
const LAST_STEPS_WEIGHT = 3;

/** `rivalCount` is of those alive when the search began, so that one's death is a gain. */
export function evaluate(
  position: Position,
  seat: number,
  rivalCount: number,
  territory: ArenaTerritory,
  w = W,
): number {
  const snake = position.snakes[seat];
  const length = lengthOf(position, snake);
  territory.compute(position, MAX_TERRITORY_CELLS);
  let rivals = -rivalCount * (w.trap + w.hunger);
  let longest = 0;
  for (const rival of position.snakes) {
    if (rival === snake || rival.lives === 0) continue;
    rivals += w.trap + w.hunger + prospectsOf(position, rival, territory, w);
    longest = Math.max(longest, lengthOf(position, rival));
  }
  const own = prospectsOf(position, snake, territory, w) + w.section * length;
  if (rivalCount === 0) return own;
  const lead = (length - longest) / (Math.abs(length - longest) + LEAD_HALVING_SECTIONS);
  const urgency = 1 + LAST_STEPS_WEIGHT * Math.max(0, 1 - stepsLeft(position) / LAST_STEPS);
  return own + w.lead * urgency * lead - w.section * longest - (w.rivals * rivals) / rivalCount;
}

/** Its room and its way to food, less the risks of being shut in and of starving. */
function prospectsOf(position: Position, snake: Snake, territory: ArenaTerritory, w = W): number {
  const { rules, grid } = position;
  const { seat } = snake;
  const room = w.room * Math.sqrt(territory.rooms[seat]);
  if (rules.constrictor) return room;

  const wait = Math.min(territory.exits[seat], lengthOf(position, snake)) - 1 - territory.cellCounts[seat];
  const trap = w.trap * Math.max(0, Math.min(1, wait / HOPELESS_WAIT));
  let steps = territory.stepsToFood[seat];
  let food = (w.food * FOOD_HALVING_STEPS) / (FOOD_HALVING_STEPS + steps);
  if (steps === NEVER) {
    const nearest = nearestFood(position, snake.head);
    steps = nearest === NOWHERE ? 0 : distance(grid, snake.head, nearest);
    food = -w.far * steps;
    steps += CONTESTED_FOOD_STEPS;
  }
  const safeHealth = Math.min(SAFE_HEALTH, rules.health);
  const hunger = safeHealth > 0 ? Math.max(0, Math.min(1, 1 - (snake.health - steps) / safeHealth)) : 0;
  return room + food - trap - w.hunger * hunger * hunger;
}
