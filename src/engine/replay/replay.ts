import * as v from 'valibot';
import { type DocumentFormat, damaged, makeDocument, parseDocument } from '../../base/document.ts';
import { within } from '../../base/errors.ts';
import { MAX_SEED } from '../../base/random.ts';
import { RIGHT } from '../board/direction.ts';
import { Events } from '../core/events.ts';
import { advance, createGame, type Game, seatCount } from '../core/game.ts';
import { DROP_SHIELD, type Move, moveOf, pressed, pressOrderOf, type Turn } from '../core/player.ts';
import { ENDS, type GameResult, resultOf } from '../core/runner.ts';
import { MAX_SNAKES, makeMap, parseMap } from '../maps/map.ts';
import { makeRuleTexts, parseRules } from '../rules/parse.ts';
import { MAX_STEPS, type Rules, ruleNamesFor } from '../rules/rules.ts';
import { RULESET_NAMES, type RulesetName } from '../rules/rulesets.ts';
import { makeTrack, parseTrack, type Track, trackPlayer } from './track.ts';

/** All that it takes to play a game again, and how that game came out. */
export interface Replay {
  readonly ruleset: RulesetName;
  readonly rules: Rules;
  /** By seat. */
  readonly tracks: readonly Track[];
  readonly result: GameResult;
}

/** Writes down a game's turns. Call `record` after every step. */
export class Recorder {
  readonly #game: Game;
  readonly #tracks: Track[];

  constructor(game: Game) {
    this.#game = game;
    this.#tracks = Array.from(game.turns, () => ({ steps: [], turns: [] }));
  }

  record(): void {
    const { position, turns } = this.#game;
    this.#tracks.forEach((track, seat) => {
      const snake = position.snakes[seat];
      const counted = snake ? snake.events & Events.turned : isPrizeMove(moveOf(turns[seat]));
      if (!counted) return;
      track.steps.push(position.steps);
      track.turns.push(snake ? this.#ranked(turns[seat]) : moveOf(turns[seat]));
    });
  }

  /** `bots` names who played each snake, with null for a person. */
  finish(ruleset: RulesetName, bots: readonly (string | null)[] = []): Replay {
    const game = this.#game;
    return { ruleset, rules: game.position.rules, tracks: this.#tracks, result: resultOf(game, bots) };
  }

  /** Only the order within a step matters, so a press's number becomes its place among that step's. */
  #ranked(turn: Turn): Turn {
    const order = pressOrderOf(turn);
    if (order === 0) return turn;
    const { turns, position } = this.#game;
    const others = position.snakes.map(({ seat }) => pressOrderOf(turns[seat]));
    return pressed(moveOf(turn), 1 + others.filter((other) => other > 0 && other < order).length);
  }
}

function isPrizeMove(move: Move): boolean {
  return move <= RIGHT || move === DROP_SHIELD;
}

const upTo = (max: number) => v.pipe(v.number(), v.integer(), v.minValue(0), v.maxValue(max));

const ResultSchema = v.object({
  steps: upTo(MAX_STEPS),
  end: v.picklist(ENDS),
  winner: v.nullable(upTo(MAX_SNAKES - 1)),
  snakes: v.array(v.object({ bot: v.nullable(v.string()), score: upTo(MAX_STEPS), length: upTo(MAX_STEPS) })),
});

const ReplaySchema = v.object({
  ruleset: v.picklist(RULESET_NAMES),
  rules: v.record(v.string(), v.string()),
  map: v.nullable(v.array(v.string())),
  seed: upTo(MAX_SEED),
  turns: v.array(v.string()),
  result: ResultSchema,
});

const REPLAY: DocumentFormat<v.InferOutput<typeof ReplaySchema>> = {
  noun: 'replay',
  schema: ReplaySchema,
};

/** A replay as the text of its file. */
export function makeReplay({ ruleset, rules, tracks, result: { seed, ...result } }: Replay): string {
  return makeDocument(REPLAY, {
    ruleset,
    rules: makeRuleTexts(rules, ruleNamesFor(rules.mode)),
    map: rules.map && makeMap(rules.map).trimEnd().split('\n'),
    seed,
    turns: tracks.map(makeTrack),
    result: { ...result, snakes: [...result.snakes] },
  });
}

/** What a replay's text says of itself, for a list. Nothing is played or checked. */
export function peekReplay(text: string): Pick<Replay, 'ruleset' | 'result'> {
  const { ruleset, seed, result } = parseDocument(REPLAY, text);
  return { ruleset, result: { seed, ...result } };
}

/** Reads a replay file's text, and plays it through to be sure that its turns lead to its result. */
export function parseReplay(text: string): Replay {
  const { ruleset, rules: texts, map, seed, turns, result } = parseDocument(REPLAY, text);
  const { rules, tracks } = within('this replay is damaged', () => ({
    rules: parseRules(ruleset, texts, map && within('its map', () => parseMap(map.join('\n')))),
    tracks: turns.map(parseTrack),
  }));
  if (tracks.length !== seatCount(rules)) {
    throw damaged('replay', `it has turns for ${tracks.length} seats, but its game has ${seatCount(rules)}`);
  }

  const game = createGame(rules, seed);
  const players = tracks.map(trackPlayer);
  while (game.position.end === null && game.position.steps < result.steps) advance(game, players);
  const bots = result.snakes.map(({ bot }) => bot);
  const played = resultOf(game, bots);
  const leftOver = tracks.some(({ steps }) => (steps.at(-1) ?? 0) > played.steps);
  if (leftOver || JSON.stringify(played) !== JSON.stringify({ seed, ...result })) {
    throw damaged('replay', 'its turns do not lead to the result that it records');
  }
  return { ruleset, rules, tracks, result: played };
}
