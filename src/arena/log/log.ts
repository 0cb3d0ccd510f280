import { InputError, quote, within } from '../../base/errors.ts';
import { DIRECTIONS, type Direction, DX, DY } from '../../engine/board/direction.ts';
import { distance } from '../../engine/board/grid.ts';
import type { Size } from '../../engine/board/size.ts';
import type { Game } from '../../engine/core/game.ts';
import type { Position } from '../../engine/core/position.ts';
import { resultOf } from '../../engine/core/runner.ts';
import { step } from '../../engine/core/step.ts';
import { Recorder } from '../../engine/replay/recorder.ts';
import type { Remarks, Replay } from '../../engine/replay/replay.ts';
import {
  type Change,
  followScript,
  makePlaces,
  type Script,
  type ScriptedSnake,
  startGame,
} from '../../engine/replay/script.ts';
import { cellOf, groundOf, placeOf, positionOfRequest, setupOfRequest } from '../wire/read.ts';
import { type Log, type LoggedSnake, type LoggedTurn, parseLogLines } from './lines.ts';
import { differenceOf, explain, type Outcome } from './moves.ts';

/** A log's own seed is not in it. */
const SEED = 0;

const MAX_LATENCY = 86_400_000;

/**
 * Reads the official runner's log as a replay. The engine plays every turn, and must arrive at each board: otherwise
 * an `InputError` names the line and the turn.
 */
export function parseLog(text: string): Replay {
  const log = parseLogLines(text);
  const [first, ...later] = log.turns;
  const { snakes } = first.request.board;
  const { ruleset, rules } = within(`line ${first.line}`, () => {
    if (snakes.length === 0) throw new InputError('the first board has no snakes');
    positionOfRequest(first.request);
    return setupOfRequest(first.request);
  });

  const scripted: ScriptedSnake[] = snakes.map(({ body, health }) => ({
    body: body.map((point) => placeOf(rules.size, point)),
    health,
  }));
  const script: Script = {
    snakes: scripted,
    food: changesOf(log, 'food'),
    hazards: changesOf(log, 'hazards'),
    hazardDamage: rules.hazardDamage,
  };
  const game = startGame(rules, SEED, script);
  const recorder = new Recorder(game);
  const corpses = snakes.map(({ id }) => corpseOf(log, id));
  for (const turn of later) {
    within(`line ${turn.line}: turn ${turn.request.turn} cannot follow from the one before`, () => {
      playTurn(game, outcomeOf(turn, game.position, snakes, corpses), snakes).forEach((unknown, seat) => {
        if (unknown) scripted[seat] = { ...scripted[seat], unknown };
      });
    });
    followScript(game.position, script);
    recorder.record();
  }
  within(`line ${log.result.line}`, () => checkResult(log, game.position, snakes));

  return {
    ...recorder.finish(ruleset),
    result: resultOf(
      game,
      snakes.map(({ name }, seat) => name || `Snake ${seat + 1}`),
    ),
    remarks: snakes.map((snake, seat) => remarksOf(later, snake, corpses[seat])),
    script,
    requests: log.fields,
  };
}

function changesOf({ turns }: Log, kind: 'food' | 'hazards'): Change[] {
  let last = '';
  return turns.flatMap(({ request: { board, turn } }) => {
    const places = board[kind].map((point) => placeOf(board, point));
    const before = last;
    last = makePlaces(places);
    return last === before ? [] : [{ step: turn, places }];
  });
}

/** A snake as its fatal move left it, if the runner happened to pick it as "you" after that. */
function corpseOf({ turns }: Log, id: string): LoggedSnake | undefined {
  return turns.find(
    ({ you, request }) => you?.id === id && !request.board.snakes.some((snake) => snake.id === id),
  )?.you;
}

function outcomeOf(
  { request }: LoggedTurn,
  position: Position,
  seats: readonly LoggedSnake[],
  corpses: readonly (LoggedSnake | undefined)[],
): Outcome {
  const { board } = request;
  if (position.end !== null) throw new InputError('the game was already over');
  if (board.width !== position.grid.width || board.height !== position.grid.height)
    throw new InputError('the board has another size');
  const stranger = board.snakes.find(({ id }) => !seats.some((snake) => snake.id === id));
  if (stranger) throw new InputError(`${quote(stranger.name)} was not there at the start`);
  return {
    snakes: seats.map(({ id }) => {
      const snake = board.snakes.find((other) => other.id === id);
      return snake && { body: snake.body.map((point) => cellOf(board, point)), health: snake.health };
    }),
    food: groundOf(request).food,
    fatalMoves: corpses.map((corpse) => corpse && lastMoveOf(corpse, board)),
  };
}

function lastMoveOf({ body: [head, neck] }: LoggedSnake, size: Size): Direction | undefined {
  if (!neck) return undefined;
  const [[x, y], [fromX, fromY]] = [placeOf(size, head), placeOf(size, neck)];
  return DIRECTIONS.find(
    (move) => (fromX + DX[move] - x) % size.width === 0 && (fromY + DY[move] - y) % size.height === 0,
  );
}

/** Plays the step that leads to an outcome, and tells what that leaves unknown. */
function playTurn(
  game: Game,
  outcome: Outcome,
  seats: readonly LoggedSnake[],
): readonly ScriptedSnake['unknown'][] {
  const { position, turns, random } = game;
  const fault = (seat: number, what: string): InputError =>
    new InputError(`${quote(seats[seat].name)} ${what}`);
  for (const { seat, head, lives } of position.snakes) {
    const body = outcome.snakes[seat]?.body;
    if (body && lives > 0 && distance(position.grid, head, body[0]) !== 1)
      throw fault(seat, 'has not moved by one cell');
  }
  const { moves, unknown } = explain(position, outcome);
  turns.set(moves);
  step(position, turns, random);
  for (const snake of position.snakes) {
    const difference = differenceOf(position, snake, outcome);
    if (difference) throw fault(snake.seat, difference);
  }
  return unknown;
}

function checkResult({ result }: Log, { end, winner, steps }: Position, seats: readonly LoggedSnake[]): void {
  if (end === null)
    throw new InputError(`the log is cut short: the game is not over at turn ${steps}, its last`);
  if (result.winnerId === (winner === null ? '' : seats[winner].id) && (winner === null || !result.isDraw))
    return;
  const truth = winner === null ? 'no snake is left' : `${quote(seats[winner].name)} has won`;
  throw new InputError(`the result does not fit the last board, where ${truth}`);
}

function remarksOf(
  turns: readonly LoggedTurn[],
  { id, customizations }: LoggedSnake,
  corpse?: LoggedSnake,
): Remarks {
  const seen = turns.flatMap(({ request }) => request.board.snakes.filter((snake) => snake.id === id));
  // A late answer is often what a snake died of, so its last one is worth having.
  const answers = corpse?.body[1] ? [...seen, corpse] : seen;
  return {
    colour: /^#[\da-f]{6}$/i.test(customizations.color) ? customizations.color : '',
    latencies: answers.map(({ latency }) => Math.min(MAX_LATENCY, Math.max(0, Math.round(+latency) || 0))),
    shouts: Object.fromEntries(answers.flatMap(({ shout }, index) => (shout ? [[index + 1, shout]] : []))),
  };
}
