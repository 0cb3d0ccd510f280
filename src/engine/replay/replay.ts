import * as v from 'valibot';
import { checkArgument, checkText } from '../../base/arguments.ts';
import {
  type DocumentFormat,
  damaged,
  type Migration,
  makeDocument,
  parseDocument,
} from '../../base/document.ts';
import { anyOf, InputError, within } from '../../base/errors.ts';
import { MAX_SEED } from '../../base/random.ts';
import { RIGHT } from '../board/direction.ts';
import { checkBotNames, checkGame } from '../core/arguments.ts';
import { Events } from '../core/events.ts';
import { advance, type Game, seatCount } from '../core/game.ts';
import { GOLDEN_POINTS } from '../core/modes/golden.ts';
import {
  DROP_SHIELD,
  type Move,
  moveOf,
  type Player,
  pressed,
  pressOrderOf,
  type Turn,
} from '../core/player.ts';
import { ENDS, type GameResult, resultOf } from '../core/runner.ts';
import { makeMap, parseMap } from '../maps/map.ts';
import { isFirstRelease, makeRuleTexts, parseRules, type RuleTexts } from '../rules/parse.ts';
import {
  MAX_PLAYERS,
  MAX_STEPS,
  RULE_NAMES,
  RULES,
  type Rules,
  ruleKey,
  ruleNamesFor,
} from '../rules/rules.ts';
import { RULESET_NAMES, type RulesetName } from '../rules/rulesets.ts';
import { followScript, makeScript, parseScript, type Script, ScriptSchema, startGame } from './script.ts';
import { makeTrack, parseTrack, type Track, trackPlayer } from './track.ts';

/** All that it takes to play a game again, and how that game came out. */
export interface Replay {
  readonly ruleset: RulesetName;
  readonly rules: Rules;
  /** By seat. */
  readonly tracks: readonly Track[];
  readonly result: GameResult;
  /** By seat, for bots that answered over HTTP, and null for other seats. */
  readonly remarks?: readonly (Remarks | null)[];
  /** For a game that another program ran. */
  readonly script?: Script;
  /** What its requests said besides the board, where that is not what Serpentry would say. */
  readonly requests?: RequestFields;
}

/** Fields of Battlesnake's API, which the engine only carries. */
export interface RequestFields {
  readonly game: Readonly<Record<string, unknown>>;
  /** By seat: those that never change, such as `id`. */
  readonly snakes: readonly Readonly<Record<string, unknown>>[];
}

/** What a bot said of itself and along the way. It changes nothing in the game, and is to be shown only as text. */
export interface Remarks {
  /** As `#rrggbb`, or empty. */
  readonly colour: string;
  /** Milliseconds for each step's answer: index 0 is for step 1. */
  readonly latencies: readonly number[];
  /** By the step whose move it came with. */
  readonly shouts: Readonly<Record<string, string>>;
}

export function checkReplay(name: string, replay: Replay): void {
  const isReplay = Array.isArray(replay?.tracks) && replay.rules !== undefined && replay.result !== undefined;
  checkArgument(isReplay, name, "a replay from parseReplay or a Recorder's finish", replay);
}

/** Writes down a game's turns. Call `record` after every step. */
export class Recorder {
  readonly #game: Game;
  readonly #tracks: Track[];

  constructor(game: Game) {
    checkGame('Recorder: the game', game);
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

  /** The game so far, which later steps leave as it is. `bots` names who played each snake, with null for a person. */
  finish(ruleset: RulesetName, bots: readonly (string | null)[] = []): Replay {
    checkArgument(RULESET_NAMES.includes(ruleset), 'finish: the ruleset', anyOf(RULESET_NAMES), ruleset);
    checkBotNames('finish: the bots', bots);
    const game = this.#game;
    const tracks = this.#tracks.map(({ steps, turns }) => ({ steps: steps.slice(), turns: turns.slice() }));
    return { ruleset, rules: game.position.rules, tracks, result: resultOf(game, bots) };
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
  winner: v.nullable(upTo(MAX_PLAYERS - 1)),
  snakes: v.array(v.object({ bot: v.nullable(v.string()), score: upTo(MAX_STEPS), length: upTo(MAX_STEPS) })),
});

const RemarksSchema: v.GenericSchema<Remarks> = v.object({
  colour: v.pipe(v.string(), v.regex(/^(#[\da-f]{6})?$/i)),
  latencies: v.array(upTo(MAX_STEPS)),
  shouts: v.record(v.string(), v.string()),
});

const FieldsSchema = v.record(v.string(), v.unknown());

const ReplaySchema = v.object({
  ruleset: v.picklist(RULESET_NAMES),
  rules: v.record(v.string(), v.string()),
  map: v.nullable(v.array(v.string())),
  seed: upTo(MAX_SEED),
  turns: v.array(v.string()),
  result: ResultSchema,
  remarks: v.optional(v.array(v.nullable(RemarksSchema))),
  script: v.optional(ScriptSchema),
  requests: v.optional(v.object({ game: FieldsSchema, snakes: v.array(FieldsSchema) })),
});

type ReplayFile = v.InferOutput<typeof ReplaySchema>;

const NEW_RULE_KEYS = RULE_NAMES.filter((name) => RULES[name].isNew).map(ruleKey);

/** Version 2 has the arena's rulesets and rules. */
const WITH_ARENA: Migration = {
  up: (older) => older,
  down(newer) {
    const { ruleset, rules } = newer as ReplayFile;
    const older = Object.entries(rules).filter(([key]) => !NEW_RULE_KEYS.includes(key));
    return isFirstRelease(ruleset, rules) ? { ...newer, rules: Object.fromEntries(older) } : undefined;
  },
};

const REPLAY: DocumentFormat<ReplayFile> = {
  noun: 'replay',
  migrations: [WITH_ARENA],
  schema: ReplaySchema,
};

/** A replay as the text of its file. */
export function makeReplay(replay: Replay): string {
  checkReplay('makeReplay: the replay', replay);
  const { ruleset, rules, tracks, remarks, script, requests } = replay;
  const { seed, ...result } = withoutDeaths(replay.result);
  return makeDocument(REPLAY, {
    ruleset,
    rules: makeRuleTexts(rules, ruleNamesFor(rules.mode)),
    map: rules.map && makeMap(rules.map).trimEnd().split('\n'),
    seed,
    turns: tracks.map(makeTrack),
    result: { ...result, snakes: [...result.snakes] },
    remarks: remarks && [...remarks],
    script: script && makeScript(script),
    requests: requests && { ...requests, snakes: [...requests.snakes] },
  });
}

/** A file leaves them out, since playing it gives them. */
function withoutDeaths(result: GameResult): GameResult {
  return { ...result, snakes: result.snakes.map(({ bot, score, length }) => ({ bot, score, length })) };
}

/** Enough of a replay to name and describe it. */
export type ReplayHeader = Pick<Replay, 'ruleset' | 'result' | 'requests'> & {
  readonly script?: object;
  readonly rules?: Pick<Rules, 'goal' | 'sprint' | 'stepLimit'>;
};

/** What a replay's text says of itself, for a list. Nothing is played or checked. */
export function peekReplay(text: string): ReplayHeader {
  const { ruleset, rules, seed, result, script } = parseDocument(REPLAY, text);
  const [goal, sprint, stepLimit] = ['goal', 'sprint', 'step-limit'].map((key) => Number(rules[key] ?? 0));
  return {
    ruleset,
    rules: { goal, sprint, stepLimit },
    result: { seed, ...result },
    ...(script && { script }),
  };
}

/** Reads a replay file's text, and plays it through to be sure that its turns lead to its result. */
export function parseReplay(text: string): Replay {
  checkText('parseReplay: the text', text);
  const check = new ReplayCheck(text);
  for (;;) {
    const replay = check.playSlice();
    if (replay) return replay;
  }
}

/** A few milliseconds of play. */
const SLICE_STEPS = 20_000;
const SCRIPTED_SLICE_STEPS = 200;

/** `parseReplay` a slice at a time, since a file of a few hundred bytes can take many seconds to play. */
export class ReplayCheck {
  /** The steps that the file claims. */
  readonly steps: number;
  readonly #claimed: Replay;
  readonly #game: Game;
  readonly #players: readonly Player[];

  /** Refuses at once whatever can be refused without playing. */
  constructor(text: string) {
    const file = parseDocument(REPLAY, text);
    this.#claimed = within('this replay is damaged', () => replayOfFile(file));
    const { rules, tracks, result, script } = this.#claimed;
    if (tracks.length !== seatCount(rules)) {
      throw damaged(
        'replay',
        `it has turns for ${tracks.length} seats, but its game has ${seatCount(rules)}`,
      );
    }
    if (!isPossible(this.#claimed)) throw wrongResult();
    this.steps = result.steps;
    this.#game = within('this replay is damaged', () => startGame(rules, result.seed, script));
    this.#players = tracks.map(trackPlayer);
  }

  /** From 0 to 1. */
  get progress(): number {
    return this.#game.position.steps / (this.steps || 1);
  }

  /** Plays some more. Answers with the replay once it is known to be sound, and throws once it is known not to be. */
  playSlice(): Replay | undefined {
    const game = this.#game;
    const { position } = game;
    const { result, script } = this.#claimed;
    const until = Math.min(this.steps, position.steps + (script ? SCRIPTED_SLICE_STEPS : SLICE_STEPS));
    while (position.end === null && position.steps < until) {
      advance(game, this.#players);
      if (script) followScript(position, script);
    }
    // Only poison makes a score fall.
    if (
      !position.rules.poison &&
      position.snakes.some(({ seat, score }) => score > result.snakes[seat].score)
    )
      throw wrongResult();
    if (position.end === null && position.steps < this.steps) return undefined;

    const bots = result.snakes.map(({ bot }) => bot);
    const played = resultOf(game, bots);
    if (JSON.stringify(withoutDeaths(played)) !== JSON.stringify(result)) throw wrongResult();
    return { ...this.#claimed, result: played };
  }
}

function replayOfFile(file: ReplayFile): Replay {
  const { ruleset, rules: texts, map, seed, turns, result, remarks, requests } = file;
  const script = file.script && parseScript(file.script);
  const rules = script
    ? scriptedRules(ruleset, texts, script)
    : parseRules(ruleset, texts, map && within('its map', () => parseMap(map.join('\n'))));
  return {
    ruleset,
    rules,
    tracks: turns.map(parseTrack),
    result: { seed, ...result },
    ...(remarks && { remarks }),
    ...(script && { script }),
    ...(requests && { requests }),
  };
}

/** A script may go beyond what a game of our own could start with. */
function scriptedRules(ruleset: RulesetName, texts: RuleTexts, { snakes, hazardDamage }: Script): Rules {
  const rules = parseRules(ruleset, { ...texts, players: '1', 'hazard-damage': '0' });
  if (rules.moves !== 'together') throw new InputError('only snakes that move together can have a script');
  return { ...rules, players: snakes.length, hazardDamage };
}

/** Whether any game under these rules could end so. */
function isPossible({ rules, tracks, script, result: { steps, end, winner, snakes } }: Replay): boolean {
  const { players, size, stepLimit, stepsPerSection, startLength, growth, vampire } = rules;
  const area = size.width * size.height;
  const most = rules.moves === 'together' ? Infinity : area;
  const longest = (score: number): number =>
    Math.min(
      most,
      vampire || rules.constrictor || rules.poison || script ? Infinity : startLength + growth * score,
    );
  return (
    snakes.length === players &&
    (winner === null || (winner < players && end !== 'stalled')) &&
    (stepLimit === 0 || steps <= stepLimit) &&
    (stepsPerSection === 0 || steps <= stepsPerSection * (longest(snakes[0].score) + 1) + 1) &&
    (end !== 'limit' || steps === stepLimit || stepsPerSection > 0 || rules.sprint > 0) &&
    snakes.every(
      ({ score, length }) => score <= steps * (rules.golden ? GOLDEN_POINTS : 1) && length <= longest(score),
    ) &&
    tracks.every((track) => (track.steps.at(-1) ?? 0) <= steps)
  );
}

function wrongResult(): InputError {
  return damaged('replay', 'its turns do not lead to the result that it records');
}
