// The `serpentry` entry point. Whatever is exported here is promised for good; docs/library.md describes it.
export { bodyOf, isBlocked } from './body.ts';
export { DIRECTIONS, type Direction, DOWN, LEFT, leftOf, opposite, RIGHT, rightOf, UP } from './direction.ts';
export { InputError } from './errors.ts';
export { Bonuses, Events } from './events.ts';
export { advance, createGame, type Game } from './game.ts';
export { type Cell, distance, type Grid, NOWHERE, neighbour } from './grid.ts';
export { type GameMap, makeMap, parseMap } from './map.ts';
export { Playback } from './playback.ts';
export { type Bot, type Player, STRAIGHT, type Turn } from './player.ts';
export { copyPosition, FREE, type Position, SHIELD, SNAKE, type Snake, WALL } from './position.ts';
export { nextRandom, type Random } from './random.ts';
export { makeReplay, parseReplay, Recorder, type Replay } from './replay.ts';
export type { Rules } from './rules.ts';
export type { RulesetName } from './rulesets.ts';
export { type GameResult, playOut, resultOf, seatBot } from './runner.ts';
export { createRules, type RuleChanges } from './setup.ts';
export { step } from './step.ts';
