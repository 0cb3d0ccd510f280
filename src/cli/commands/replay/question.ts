// `replay --request` and `--escape`.
import {
  type Analysis,
  acceptableMoves,
  analyse,
  checkSearchable,
  findEscape,
  loserOf,
} from '../../../arena/escape/escape.ts';
import { finish } from '../../../arena/escape/search.ts';
import { checkAlive, checkHasRequests, requestAt } from '../../../arena/log/request.ts';
import { InputError, quote } from '../../../base/errors.ts';
import { DIRECTION_NAMES } from '../../../engine/board/direction.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { caseOf } from '../../../play/review/review.ts';
import { describeMoves, fateOf, namesOf } from '../../../play/review/words.ts';
import { print, printJson } from '../../output.ts';

export interface Question {
  readonly json?: true;
  readonly step?: number;
  /** True where the flag names no seat. */
  readonly request?: string | true;
  readonly escape?: string | true;
  readonly depth?: number;
}

export function answer(game: Replay, question: Question): void {
  const { json, step, request, depth } = question;
  if (request !== undefined) checkHasRequests(game);
  const named = seatIn(game, question);
  if (question.escape === undefined) {
    if (step === undefined) throw new InputError('--request needs --step N, or --escape');
    if (named === undefined && game.rules.players > 1)
      throw new InputError(`--request needs ${choiceOfSeats(game)}`);
    printJson(requestAt(game, step, named ?? 0));
    return;
  }

  checkSearchable(game);
  const seat = named ?? loserOf(game.result);
  if (seat === undefined)
    throw new InputError('no snake died in this game, so it has no loser to find an escape for');
  const who = `${namesOf(game.result)[seat]} (seat ${seat + 1})`;
  const analysis = step === undefined ? lastEscape(game, seat, who, depth) : judge(game, seat, step, depth);
  if (request !== undefined) {
    if (!analysis) throw new InputError(`${who} never had an escape`);
    printJson(caseOf(game, analysis));
  } else if (json) {
    printJson({ ...game.result, escape: analysis && jsonOf(analysis) });
  } else {
    const fate = `${who} ${fateOf(game.result, seat) ?? 'lived to the end'}.`;
    if (!analysis) print(`${fate} It never had an escape.`);
    else
      print(
        `${fate} ${step === undefined ? 'Its last escape was' : 'Its moves'} at step ${analysis.step}:`,
        ...describeMoves(analysis).map((line) => `  ${line}`),
      );
  }
}

function lastEscape(game: Replay, seat: number, who: string, depth?: number): Analysis | null {
  if (!game.result.snakes[seat].death) throw new InputError(`${who} did not die, so it needed no escape`);
  return finish(findEscape(game, seat, depth));
}

function judge(game: Replay, seat: number, step: number, depth?: number): Analysis {
  checkAlive(game, step, seat);
  if (step === game.result.steps)
    throw new InputError(`the game ends at step ${step}, so no move is left to judge`);
  return finish(analyse(game, seat, step, depth));
}

function jsonOf(analysis: Analysis): object {
  const { seat, step, depth, played, losesIn } = analysis;
  return {
    seat,
    step,
    depth,
    played: played === null ? null : DIRECTION_NAMES[played],
    acceptable: acceptableMoves(analysis),
    losesIn: Object.fromEntries(DIRECTION_NAMES.map((name, move) => [name, losesIn[move]])),
  };
}

/** The seat that either flag names. */
function seatIn(game: Replay, question: Question): number | undefined {
  const [first, second = first] = (['request', 'escape'] as const).flatMap((flag) => {
    const text = question[flag];
    return typeof text === 'string' ? [parseSeat(game, `--${flag}`, text)] : [];
  });
  if (first !== second) throw new InputError('--request and --escape name different seats');
  return first;
}

function parseSeat(game: Replay, flag: string, text: string): number {
  const { snakes } = game.result;
  if (/^\d+$/.test(text) && +text >= 1 && +text <= snakes.length) return +text - 1;
  if (snakes.filter(({ bot }) => bot === text).length > 1)
    throw new InputError(`several snakes are called ${quote(text)}, so ${flag} needs ${choiceOfSeats(game)}`);
  const seat = namesOf(game.result).indexOf(text);
  if (seat < 0) throw new InputError(`${flag} needs ${choiceOfSeats(game)}, not ${quote(text)}`);
  return seat;
}

function choiceOfSeats({ result }: Replay): string {
  const seats = namesOf(result).map((name, seat) => `${seat + 1} is ${quote(name)}`);
  return `a seat, by its name or counted from 1 (${seats.join(', ')})`;
}
