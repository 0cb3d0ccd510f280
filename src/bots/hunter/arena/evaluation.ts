// How good any position is for one snake where snakes move together. Values are roughly log-odds of winning.
import { distance, NOWHERE } from '../../../engine/board/grid.ts';
import { lengthOf, type Position, type Snake, stepsLeft } from '../../../engine/core/position.ts';
import { nearestFood } from '../../survival.ts';
import { type ArenaTerritory, NEVER } from './territory.ts';

/** The cells that are shared out as territory: all of a 19x19 board, and the nearest on a larger one. */
export const MAX_TERRITORY_CELLS = 400;

/** Times the square root of a snake's room, so that the last few cells count most. */
const ROOM_WEIGHT = 0.4;
const SECTION_VALUE = 0.3;
/** The most that being the longest is worth, and the lead that is worth half of it. */
const LEAD_VALUE = 2;
const LEAD_HALVING_SECTIONS = 3;
/** Being first to a food, which halves at some steps away. No more than a section, or it would never eat. */
const FOOD_VALUE = 0.3;
const FOOD_HALVING_STEPS = 4;
/** Each step to the nearest food, for a snake that is first to none. */
const FOOD_DISTANCE_PENALTY = 0.01;
/** Being about to starve, and being shut in. */
const HUNGER_PENALTY = 3;
const TRAP_PENALTY = 3;
/** No living rival's prospects are this bad. */
const DEAD_PROSPECTS = -HUNGER_PENALTY - TRAP_PENALTY;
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
): number {
  const snake = position.snakes[seat];
  const length = lengthOf(position, snake);
  territory.compute(position, MAX_TERRITORY_CELLS);
  let rivals = rivalCount * DEAD_PROSPECTS;
  let longest = 0;
  for (const rival of position.snakes) {
    if (rival === snake || rival.lives === 0) continue;
    rivals += prospectsOf(position, rival, territory) - DEAD_PROSPECTS;
    longest = Math.max(longest, lengthOf(position, rival));
  }
  const own = prospectsOf(position, snake, territory) + SECTION_VALUE * length;
  if (rivalCount === 0) return own;
  const lead = (length - longest) / (Math.abs(length - longest) + LEAD_HALVING_SECTIONS);
  const urgency = 1 + LAST_STEPS_WEIGHT * Math.max(0, 1 - stepsLeft(position) / LAST_STEPS);
  return own + LEAD_VALUE * urgency * lead - SECTION_VALUE * longest - rivals / rivalCount;
}

/** Its room and its way to food, less the risks of being shut in and of starving. */
function prospectsOf(position: Position, snake: Snake, territory: ArenaTerritory): number {
  const { rules, grid } = position;
  const { seat } = snake;
  const room = ROOM_WEIGHT * Math.sqrt(territory.rooms[seat]);
  if (rules.constrictor) return room;

  const wait = Math.min(territory.exits[seat], lengthOf(position, snake)) - 1 - territory.cellCounts[seat];
  const trap = TRAP_PENALTY * Math.max(0, Math.min(1, wait / HOPELESS_WAIT));
  let steps = territory.stepsToFood[seat];
  let food = (FOOD_VALUE * FOOD_HALVING_STEPS) / (FOOD_HALVING_STEPS + steps);
  if (steps === NEVER) {
    const nearest = nearestFood(position, snake.head);
    steps = nearest === NOWHERE ? 0 : distance(grid, snake.head, nearest);
    food = -FOOD_DISTANCE_PENALTY * steps;
    steps += CONTESTED_FOOD_STEPS;
  }
  const safeHealth = Math.min(SAFE_HEALTH, rules.health);
  const hunger = safeHealth > 0 ? Math.max(0, Math.min(1, 1 - (snake.health - steps) / safeHealth)) : 0;
  return room + food - trap - HUNGER_PENALTY * hunger * hunger;
}
