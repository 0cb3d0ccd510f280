import { wrongArgument } from '../base/arguments.ts';
import { SEED_FIELD } from '../base/field.ts';
import { createRandom, type Random, sideStream } from '../base/random.ts';
import { gridOf } from './board.ts';
import { layBody, removeBody } from './body.ts';
import { reachable } from './flood-fill.ts';
import { placeStartingFood, spawnFood } from './food.ts';
import { generateMap } from './generate-map.ts';
import type { GameMap } from './map.ts';
import { updateModes } from './modes/hooks.ts';
import { removeItem } from './modes/items.ts';
import { type Bot, checkedTurn, type Player, STRAIGHT, type Turn } from './player.ts';
import {
  addWall,
  type Cause,
  copyPosition,
  createPosition,
  createSnake,
  isInPlay,
  lengthOf,
  type Position,
  WALL,
} from './position.ts';
import { placePrize } from './prize.ts';
import { MAX_STEPS, type Rules } from './rules.ts';
import { positionOfSnapshot } from './snapshot.ts';
import { findStarts } from './starts.ts';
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
  const turns = new Int32Array(seatCount(rules)).fill(STRAIGHT);
  if (rules.opening) return { seed, random, position: positionOfSnapshot(rules, rules.opening), turns };
  const grid = gridOf(rules.size, rules.wrap);
  const starts = findStarts(rules, grid, random);
  // Once it is optimised, `map` returns another kind of array, and every step would check for both.
  const snakes = Array.from(starts, (start, seat) => createSnake(seat, start, rules.lives));
  const position = createPosition(rules, grid, snakes);
  if (rules.map) buildWalls(position, rules.map);
  layBodies(position);
  placeFirstFood(position, random);
  return { seed, random, position, turns };
}

export function checkSeed(seed: number): void {
  if (typeof seed !== 'number' || seed !== seed >>> 0)
    throw wrongArgument('The seed', SEED_FIELD.range, seed);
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
  position.hazards?.fill(0).set(position.rules.map?.hazards ?? []);
  placeFirstFood(position, random);
}

/** One seat for each snake, and one more for a steered prize. */
export function seatCount(rules: Rules): number {
  return rules.players + (rules.prize === 'steered' ? 1 : 0);
}

/** Asks each seat's player for its turn, and plays the step. Players from outside have their turns checked. */
export function advance(game: Game, players: readonly Player[], checksTurns = false): void {
  const { position, turns } = game;
  const { snakes } = position;
  for (let seat = 0; seat < players.length; seat++) {
    const isDead = seat < snakes.length && snakes[seat].lives === 0;
    const turn = isDead ? turnWhileOut(players[seat], position, seat) : players[seat].turn(position, seat);
    turns[seat] = checksTurns ? checkedTurn(turn, seat) : turn;
  }
  step(position, turns, game.random);
}

function turnWhileOut(player: Player, position: Position, seat: number): Turn {
  return position.rules.respawn > 0 ? (player.turnWhileOut?.(position, seat) ?? STRAIGHT) : STRAIGHT;
}

export function copyGame({ seed, random, position, turns }: Game): Game {
  return { seed, random: createRandom(random.state), position: copyPosition(position), turns: turns.slice() };
}

function placeFirstFood(position: Position, random: Random): void {
  const { start, moves, constrictor } = position.rules;
  if (start === 'stacked' && !constrictor) placeStartingFood(position, random);
  else if (moves === 'in-turn') placePrize(position, random);
  if (position.hasUpkeep && start !== 'stacked') spawnFood(position, random);
  if (position.hasModes) updateModes(position, random);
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

export const ENDS = ['won', 'crashed', 'limit', 'stalled'] as const;

export interface GameResult {
  readonly seed: number;
  /** Steps played, the fatal one included. */
  readonly steps: number;
  /** `stalled` is a game that was given up before its end. */
  readonly end: (typeof ENDS)[number];
  /** An index into `snakes`. */
  readonly winner: number | null;
  readonly snakes: readonly SnakeResult[];
}

export interface SnakeResult {
  /** The bot's name, or null for a person. */
  readonly bot: string | null;
  readonly score: number;
  readonly length: number;
  /** Only where snakes come back. */
  readonly knockouts?: number;
  /** Only for a snake that is dead for good. */
  readonly death?: Death;
}

export interface Death {
  readonly step: number;
  readonly cause: Cause;
  /** The seat of the snake that it ran into, or null. */
  readonly culprit: number | null;
}

/** Steps without a meal, for each cell of the board, after which a game is going nowhere. */
const STALL_STEPS_PER_CELL = 10;

/**
 * A snake that shrinks can eat for ever. Past this many steps, a game is given up once it has had more meals for
 * each cell than nine lives could hold. Until then luck may yet fill a small board.
 */
const ENDLESS_STEPS = 1_000_000;
const ENDLESS_MEALS_PER_CELL = 10;

/** A peaceful snake never dies, so it is given up as soon as it has eaten twice what the board holds. */
const PEACEFUL_MEALS_PER_CELL = 2;

/** Makes a bot's player for one seat of a game, with the random stream that belongs to that seat. */
export function seatBot(bot: Bot, game: Game, seat: number): Player {
  return bot(sideStream(game.seed, seat));
}

/** Plays a game to its end, until it stalls, or up to `lastStep`. `afterStep` sees each step's outcome. */
export function playOut(
  game: Game,
  players: readonly Player[],
  afterStep?: (game: Game) => void,
  lastStep = MAX_STEPS,
  checksTurns = false,
): void {
  const { position } = game;
  const stallLimit = stallLimitOf(position);
  // No limit can be reached before this step, so until then a step need not look.
  let safeUntil = 0;
  const isUnwatchedSolo = position.isPlainSolo && players.length === 1 && !afterStep;
  while (position.end === null) {
    if (position.steps >= safeUntil) {
      if (position.steps >= lastStep || isStalled(position, stallLimit)) return;
      safeUntil = position.rules.peaceful
        ? 0
        : Math.min(position.lastMeal + stallLimit, ENDLESS_STEPS, lastStep);
    }
    if (isUnwatchedSolo) advanceAlone(game, players[0], safeUntil, checksTurns);
    else advance(game, players, checksTurns);
    afterStep?.(game);
  }
}

/** As `advance` up to `lastStep`, in a loop small enough for the compiler to inline a simple bot and all of a glide. */
function advanceAlone(game: Game, player: Player, lastStep: number, checksTurns: boolean): void {
  const { position, turns, random } = game;
  do {
    const turn = player.turn(position, 0);
    turns[0] = checksTurns ? checkedTurn(turn, 0) : turn;
    step(position, turns, random);
  } while (position.end === null && position.steps < lastStep);
}

/** Whether bots should be stopped from playing on. */
export function isStalled(position: Position, stallLimit = stallLimitOf(position)): boolean {
  return (
    position.steps - position.lastMeal >= stallLimit ||
    ((position.steps >= ENDLESS_STEPS || position.rules.peaceful) && isEndless(position))
  );
}

function isEndless({ rules, grid, snakes, steps }: Position): boolean {
  if (steps >= MAX_STEPS) return true;
  if (rules.stepLimit > 0 || rules.stepsPerSection > 0 || rules.respawn > 0) return false;
  let meals = 0;
  for (let seat = 0; seat < snakes.length; seat++) meals += Math.max(snakes[seat].score, snakes[seat].meals);
  return meals >= (rules.peaceful ? PEACEFUL_MEALS_PER_CELL : ENDLESS_MEALS_PER_CELL) * grid.area;
}

/** Whether a game that bots play has ended or stalled. */
export function isOver(position: Position): boolean {
  return position.end !== null || isStalled(position);
}

/** A battle with a step limit or a respawn ends by itself, however little is eaten. */
function stallLimitOf({ rules, grid }: Position): number {
  return rules.kind === 'battle' && (rules.stepLimit > 0 || rules.respawn > 0)
    ? MAX_STEPS
    : STALL_STEPS_PER_CELL * grid.area;
}

/** How a game stands. `bots` names who played each seat. */
export function resultOf(
  { seed, position }: Pick<Game, 'seed' | 'position'>,
  bots: readonly (string | null)[] = [],
): GameResult {
  return {
    seed,
    steps: position.steps,
    end: position.end ?? 'stalled',
    winner: position.winner,
    snakes: position.snakes.map((snake) => {
      const { seat, score, diedAt: step, cause, culprit } = snake;
      const bot = bots[seat] ?? null;
      // A snake alone has only its length to show, so its death must not wipe that out.
      const isLoneAndGone =
        snake.length === 0 && position.snakes.length === 1 && position.rules.kind === 'battle';
      const length = isLoneAndGone ? snake.lastLength : lengthOf(position, snake);
      return {
        bot,
        score,
        length,
        ...(position.rules.respawn > 0 && { knockouts: snake.knockouts }),
        ...(cause && !isInPlay(position, snake) && { death: { step, cause, culprit } }),
      };
    }),
  };
}
