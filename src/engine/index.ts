// The `serpentry` entry point. Whatever is exported here is promised for good; docs/library.md describes it.

export { InputError } from '../base/errors.ts';
export { nextRandom, type Random } from '../base/random.ts';
export {
  DIRECTIONS,
  type Direction,
  DOWN,
  LEFT,
  leftOf,
  opposite,
  RIGHT,
  rightOf,
  UP,
} from './board/direction.ts';
export { type Cell, distance, type Grid, NOWHERE, neighbour } from './board/grid.ts';
export { bodyOf, isBlocked } from './core/body.ts';
export { Bonuses, Events } from './core/events.ts';
export { advance, createGame, type Game } from './core/game.ts';
export { type Bot, type Player, STRAIGHT, type Turn } from './core/player.ts';
export { copyPosition, FREE, type Position, SHIELD, SNAKE, type Snake, WALL } from './core/position.ts';
export { type GameResult, playOut, resultOf, seatBot } from './core/runner.ts';
export { step } from './core/step.ts';
export { type GameMap, makeMap, parseMap } from './maps/map.ts';
export { Playback } from './replay/playback.ts';
export { makeReplay, parseReplay, Recorder, type Replay } from './replay/replay.ts';
export { createRules, type RuleChanges } from './rules/parse.ts';
export type { Rules } from './rules/rules.ts';
export type { RulesetName } from './rules/rulesets.ts';
