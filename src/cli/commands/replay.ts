import { type Command, Option } from 'commander';
import { InputError } from '../../base/errors.ts';
import { wholeField } from '../../base/field.ts';
import {
  type Analysis,
  acceptableMoves,
  analyse,
  checkSearchable,
  DEFAULT_DEPTH,
  findEscape,
  loserOf,
  MAX_DEPTH,
} from '../../battlesnake/escape.ts';
import { finish } from '../../battlesnake/escape-search.ts';
import { checkAlive, checkHasRequests, requestAt } from '../../battlesnake/replay-requests.ts';
import { DIRECTION_NAMES } from '../../engine/board.ts';
import { Playback } from '../../engine/replay/playback.ts';
import { firstStepOf, type Replay } from '../../engine/replay/replay.ts';
import { MAX_STEPS } from '../../engine/rules.ts';
import { Match } from '../../play/match/match.ts';
import { placesOf } from '../../play/ranking.ts';
import {
  caseOf,
  describeLatencies,
  describeMoves,
  describeNote,
  fateOf,
  moveNoteAt,
  namesOf,
} from '../../play/review.ts';
import { describeDeath, namesIn, originOf, summary } from '../../play/words.ts';
import { makeGif } from '../../views/gif.ts';
import { checkStep, choiceOfSeats, parseSeat, readGame } from '../files/games.ts';
import { checkEnding, checkWritable, writeOutput } from '../files/write.ts';
import { fieldFlag, GAME_KINDS } from '../flags/flags.ts';
import { print, printJson, warn } from '../output.ts';
import { startProgress } from '../progress.ts';
import { table } from '../table.ts';

const HELP = `
A SEAT is a snake's name, or its number counted from 1. In JSON seats count from 0.
Step N is the board after N moves, which is a request's "turn".

Examples:
  serpentry replay https://arena.battlesnake.com/games/ID
  serpentry replay game.jsonl --step 40 --request 2     what the second snake was sent in turn 40
  serpentry replay game.jsonl --escape                  where the loser went wrong
  serpentry replay game.jsonl --escape --request        that turn as a case for "serpentry ask"`;

export function replayCommand(program: Command): void {
  program
    .command('replay')
    .description(
      'watch a recorded game, print its result or a request, find why it was lost, or make a GIF of it',
    )
    .argument('<game>', GAME_KINDS)
    .option('--json', "print the game's result as JSON")
    .addOption(
      new Option('--gif <OUT>', 'write the game as an animated GIF').conflicts(['step', 'request', 'escape']),
    )
    .addOption(fieldFlag('--step <N>', 'the game as it stood at this step', wholeField(0, MAX_STEPS)))
    .option('--request [SEAT]', 'print the request that this seat got, at --step or at its --escape')
    .option(
      '--escape [SEAT]',
      "find this seat's last step with an escape, or judge its moves at --step (default: the loser)",
    )
    .addOption(
      fieldFlag(
        '--depth <N>',
        `steps that an escape must last (default: ${DEFAULT_DEPTH})`,
        wholeField(1, MAX_DEPTH),
      ),
    )
    .addHelpText('after', HELP)
    .action(replay);
}

interface ReplayFlags {
  readonly json?: true;
  readonly step?: number;
  /** True where the flag names no seat. */
  readonly request?: string | true;
  readonly escape?: string | true;
  readonly depth?: number;
  readonly gif?: string;
}

async function replay(file: string, flags: ReplayFlags): Promise<void> {
  const { json, gif, step, depth } = flags;
  const game = await readGame(file);
  if (step !== undefined) checkStep(game, step);
  if (flags.request !== undefined || flags.escape !== undefined) return explainStep(game, flags);

  if (gif !== undefined) {
    await writeGif(game, gif);
  } else if (!json && process.stdin.isTTY && process.stdout.isTTY) {
    const { watch } = await import('../terminal/watch.ts');
    await watch(game, { step, depth });
    return print(summary(game), ...(await seatLines(game)));
  }
  const shown = step === undefined ? game : cutAt(game, step);
  if (json) printJson(shown.result);
  else if (step === undefined) print(summary(game), ...(await seatLines(game)));
  else
    print(
      `${game.ruleset}, ${originOf(game)}: step ${step} of ${game.result.steps}`,
      ...(await seatLines(shown)),
      ...answerLines(game, step),
    );
}

/** What came with each bot's move from the board after a step. */
function answerLines(game: Replay, step: number): string[] {
  return namesOf(game.result).flatMap((name, seat) => {
    const lines = describeNote(moveNoteAt(game, seat, step));
    return lines.length > 0 ? ['', `${name}, in this turn:`, ...lines.map((line) => `  ${line}`)] : [];
  });
}

/** The game as it stood after a step. */
function cutAt(game: Replay, step: number): Replay {
  const match = Match.ofReplay(game);
  match.seek(step);
  const remarks = game.remarks?.map((own) => own && { ...own, latencies: own.latencies.slice(0, step) });
  return { ...match.round.replay, remarks };
}

/** What became of each snake. A lone one's is in the summary, unless it has more to tell. */
async function seatLines(game: Replay): Promise<string[]> {
  const { result, remarks } = game;
  if (result.snakes.length === 1 && !remarks) return [];
  if (game.rules.respawn > 0) return rankLines(game);
  const [people, names] = [namesIn(game), namesOf(result)];
  const rows = result.snakes.map(({ bot, length }, seat) => [
    `${seat + 1}`,
    bot === null ? people[seat] : `${names[seat]}${bot === names[seat] ? '' : ` (${bot})`}`,
    fateOf(result, seat) ?? `${seat === result.winner ? 'won' : 'alive'}, at length ${length}`,
    describeLatencies(game, seat) ?? '',
  ]);
  return table(['Seat', 'Snake', 'Fate', ...(remarks ? ['Latency'] : [])], rows);
}

/** Where snakes come back, the best first. */
function rankLines(game: Replay): Promise<string[]> {
  const { result, remarks } = game;
  const [names, places] = [namesIn(game), placesOf(result)];
  const rows = result.snakes.map(({ bot, score, knockouts, death }, seat) => [
    `${places[seat] + 1}`,
    `${seat + 1}`,
    `${bot ?? names[seat]}${death ? ` (${describeDeath(death, String)})` : ''}`,
    `${score}`,
    `${knockouts}`,
    describeLatencies(game, seat) ?? '',
  ]);
  return table(
    ['Rank', 'Seat', 'Snake', 'Best length', 'Knockouts', ...(remarks ? ['Latency'] : [])],
    rows.sort(([a], [b]) => +a - +b),
  );
}

async function writeGif(game: Replay, path: string): Promise<void> {
  checkEnding(path, 'gif');
  checkWritable(path);
  const progress = startProgress('Drawing');
  const bytes = await makeGif(game, progress.report).finally(progress.stop);
  writeOutput(path, bytes);
  warn(`wrote ${path} (${Math.ceil(bytes.length / 1024)} KB)`);
}

/** `--request` and `--escape`. */
function explainStep(game: Replay, flags: ReplayFlags): void {
  // A request is a game of one board, and is for one snake.
  const isOneBoard = firstStepOf(game) === game.result.steps;
  const { json, step = isOneBoard ? game.result.steps : undefined, request, depth } = flags;
  if (request !== undefined) checkHasRequests(game);
  const named = seatIn(game, flags) ?? game.script?.you;
  if (flags.escape === undefined) {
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
    const fate = `${who} ${fateOf(game.result, seat) ?? (game.result.end === 'stalled' ? 'is alive' : 'lived to the end')}.`;
    if (!analysis) print(`${fate} It never had an escape.`);
    else
      print(
        `${fate} ${step === undefined ? 'Its last escape was' : 'Its moves'} at step ${analysis.step}:`,
        ...[...describeMoves(analysis), ...describeNote(moveNoteAt(game, seat, analysis.step))].map(
          (line) => `  ${line}`,
        ),
      );
  }
}

function lastEscape(game: Replay, seat: number, who: string, depth?: number): Analysis | null {
  if (!game.result.snakes[seat].death) throw new InputError(`${who} did not die, so it needed no escape`);
  return finish(findEscape(game, seat, depth));
}

function judge(game: Replay, seat: number, step: number, depth?: number): Analysis {
  const position = new Playback(game).seek(step);
  checkAlive(position, seat);
  if (position.end !== null)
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
function seatIn(game: Replay, flags: ReplayFlags): number | undefined {
  const [first, second = first] = (['request', 'escape'] as const).flatMap((flag) => {
    const text = flags[flag];
    return typeof text === 'string' ? [parseSeat(game, `--${flag}`, text)] : [];
  });
  if (first !== second) throw new InputError('--request and --escape name different seats');
  return first;
}
