// The `serpentry` entry point. Whatever is exported here is promised for good; docs/library.md describes it.

export { InputError } from '../base/errors.ts';
export type { Random } from '../base/random.ts';
export { DIRECTIONS, type Direction, DOWN, LEFT, RIGHT, UP } from './board/direction.ts';
export { type Cell, type Grid, NOWHERE } from './board/grid.ts';
export {
  advance,
  bodyOf,
  copyPosition,
  createGame,
  createRules,
  distance,
  foodsOf,
  isBlocked,
  leftOf,
  lengthOf,
  makeMap,
  neighbour,
  nextRandom,
  opposite,
  parseMap,
  playOut,
  resultOf,
  rightOf,
  seatBot,
  step,
} from './checked.ts';
export { Bonuses, Events } from './core/events.ts';
export type { Game } from './core/game.ts';
export { type Bot, type Player, STRAIGHT, type Turn } from './core/player.ts';
export { type Cause, FREE, type Position, SHIELD, SNAKE, type Snake, WALL } from './core/position.ts';
export type { GameResult } from './core/runner.ts';
export type { GameMap } from './maps/map.ts';
export { parseReplay } from './replay/check.ts';
export { makeReplay } from './replay/file.ts';
export { Playback } from './replay/playback.ts';
export { Recorder } from './replay/recorder.ts';
export type { Replay } from './replay/replay.ts';
export type { RuleChanges } from './rules/parse.ts';
export type { Rules } from './rules/rules.ts';
export type { RulesetName } from './rules/rulesets.ts';
