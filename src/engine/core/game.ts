import { checkArgument, isNumeric } from '../../base/arguments.ts';
import { parseField, SEED_FIELD } from '../../base/field.ts';
import { createRandom, type Random } from '../../base/random.ts';
import { reachable } from '../board/flood-fill.ts';
import { gridOf } from '../board/grid.ts';
import { generateMap } from '../maps/generate.ts';
import type { GameMap } from '../maps/map.ts';
import type { Rules } from '../rules/rules.ts';
import { findStarts } from '../rules/seating.ts';
import { layBody, removeBody } from './body.ts';
import { placeStartingFood, spawnFood } from './food.ts';
import { removeItem } from './modes/items.ts';
import { tendModes } from './modes/modes.ts';
import { checkedTurn, type Player, STRAIGHT } from './player.ts';
import { addWall, copyPosition, createPosition, createSnake, type Position, WALL } from './position.ts';
import { placePrize } from './prize.ts';
import { step } from './step.ts';

/** A position, together with what players must not see. */
export interface Game {
  seed: number;
  readonly random: Random;
  readonly position: Position;
  /** The turns of the last step, by seat. */
  readonly turns: Int32Array;
}

export function createGame(chosen: Rules, seed: number): Game {
  checkSeed(seed);
  const rules = chosen.density > 0 ? withGeneratedMap(chosen, seed) : chosen;
  const random = createRandom(seed);
  const grid = gridOf(rules.size, rules.wrap);
  const starts = findStarts(rules, grid, random);
  const snakes = starts.map((start, seat) => createSnake(seat, start, rules.lives));
  const position = createPosition(rules, grid, snakes);
  if (rules.map) buildWalls(position, rules.map);
  layBodies(position);
  placeFirstFood(position, random);
  return { seed, random, position, turns: new Int32Array(seatCount(rules)).fill(STRAIGHT) };
}

export function checkSeed(seed: number): void {
  if (typeof seed === 'number' && seed === seed >>> 0) return;
  checkArgument(isNumeric(seed), 'The seed', SEED_FIELD.range, seed);
  parseField(SEED_FIELD, 'The seed', String(seed));
}

/** Makes a solo game the one that another seed gives on the same walls, bricks included, allocating nothing. */
export function restartGame(game: Game, seed: number): void {
  const { position, random } = game;
  const snake = position.snakes[0];
  game.seed = seed;
  random.state = seed | 0;
  removeBody(position, snake);
  layBody(position, snake, position.cells);
  snake.lives = position.rules.lives;
  snake.score = snake.meals = snake.events = snake.doubleHead = snake.immortality = 0;
  position.steps = position.lastMeal = 0;
  position.end = position.winner = snake.cause = snake.culprit = null;
  for (const item of [...position.items]) removeItem(position, item);
  position.extraFood.length = position.seconds = snake.diedAt = 0;
  position.hazards?.fill(0);
  placeFirstFood(position, random);
}

/** One seat for each snake, and one more for a steered prize. */
export function seatCount(rules: Rules): number {
  return rules.players + (rules.prize === 'steered' ? 1 : 0);
}

/** Asks each seat's player for its turn, and plays the step. */
export function advance(game: Game, players: readonly Player[]): void {
  const { position, turns } = game;
  const { snakes } = position;
  for (let seat = 0; seat < players.length; seat++) {
    const dead = seat < snakes.length && snakes[seat].lives === 0;
    turns[seat] = dead ? STRAIGHT : checkedTurn(players[seat].turn(position, seat), seat);
  }
  step(position, turns, game.random);
}

export function copyGame({ seed, random, position, turns }: Game): Game {
  return { seed, random: createRandom(random.state), position: copyPosition(position), turns: turns.slice() };
}

function placeFirstFood(position: Position, random: Random): void {
  const { start, moves, constrictor } = position.rules;
  if (start === 'stacked' && !constrictor) placeStartingFood(position, random);
  else if (moves === 'in-turn') placePrize(position, random);
  if (position.hasUpkeep && start === 'line') spawnFood(position, random);
  if (position.hasModes) tendModes(position, random);
}

/** From here on the walls are a map like any other, so a replay does not depend on the generator. */
function withGeneratedMap(rules: Rules, seed: number): Rules {
  return { ...rules, density: 0, map: generateMap(rules.size, rules.density, seed) };
}

/** What no snake can reach counts as wall, so that no prize falls there. */
function buildWalls(position: Position, map: GameMap): void {
  const heads = position.snakes.map(({ start }) => start.cell);
  reachable(position.grid, map.walls, heads).forEach((reached, cell) => {
    if (!reached) addWall(position, cell);
  });
}

/** No body may cover another snake's start, or a body laid before it. */
function layBodies(position: Position): void {
  const { snakes, cells } = position;
  for (const { start } of snakes) cells[start.cell] = WALL;
  for (const snake of snakes) layBody(position, snake, cells);
}
