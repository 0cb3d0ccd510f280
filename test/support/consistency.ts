import {
  bodyOf,
  distance,
  FREE,
  foodsOf,
  NOWHERE,
  type Position,
  SHIELD,
  SNAKE,
  WALL,
} from '../../src/engine/index.ts';

/** What is wrong with a position, if anything. `walls` is how many it began with. */
export function faultIn(position: Position, walls: number): string | undefined {
  const { cells, grid, prize, shield, snakes } = position;
  const counts: number[] = Array(SNAKE + snakes.length).fill(0);
  for (let cell = 0; cell < cells.length; cell++) counts[cells[cell]]++;

  if (counts[WALL] !== walls) return 'a wall came or went';
  if (counts[FREE] !== position.freeCells) return 'the free cells are miscounted';
  if (counts[SHIELD] !== (shield.cell === NOWHERE ? 0 : 1)) return 'a shield is astray';
  if (prize.cell !== NOWHERE && cells[prize.cell] !== FREE) return 'the prize is on a taken cell';
  const foods = foodsOf(position);
  if (foods.some((cell) => cells[cell] !== FREE) || new Set(foods).size < foods.length)
    return 'food lies on something';
  if (prize.cell === NOWHERE && foods.length > 0) return 'there is food, but none is the prize';
  const isPrizeDue = position.rules.moves === 'in-turn' && !position.rules.constrictor;
  if (isPrizeDue && prize.cell === NOWHERE && counts[FREE] > 0 && !position.end)
    return 'there is room for a prize, but none';

  for (const snake of snakes) {
    const body = bodyOf(position, snake);
    if (counts[SNAKE + snake.seat] !== snake.length) return 'a length differs from its cells';
    if (snake.lives > 0 && snake.length === 0) return 'a living snake has no body';
    if (new Set(body).size !== body.length) return 'a body crosses itself';
    if (body.some((cell) => cells[cell] !== SNAKE + snake.seat)) return "a section lies on another's cell";
    if (body.some((cell, index) => index > 0 && distance(grid, cell, body[index - 1]) !== 1))
      return 'a body has a hole';
    if (body.length > 0 && body.at(-1) !== snake.tail) return 'a body does not end at its tail';
  }
  return undefined;
}

export function countWalls({ cells }: Position): number {
  return cells.filter((content) => content === WALL).length;
}
