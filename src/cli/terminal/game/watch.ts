import { existsSync } from 'node:fs';
import type { Analysis } from '../../../arena/escape/escape.ts';
import { hasRequests } from '../../../arena/log/request.ts';
import { InputError } from '../../../base/errors.ts';
import type { Replay } from '../../../engine/replay/replay.ts';
import { pressReplayKey } from '../../../play/input/commands.ts';
import { realClock } from '../../../play/match/clock.ts';
import { ReplayMatch } from '../../../play/match/replay-match.ts';
import { caseName, caseOf, Review } from '../../../play/review/review.ts';
import { freeName } from '../../../play/storage/names.ts';
import { headline } from '../../../play/words.ts';
import { writeOutput } from '../../files/write.ts';
import { hint } from '../screen.ts';
import { Terminal } from '../terminal.ts';
import { drawGame, gameExtent } from './game-screen.ts';
import { answerLines, marksOf } from './review-screen.ts';

/** Does something with a judged board, and answers with what it did. */
type Export = (replay: Replay, analysis: Analysis) => string;

const EXPORTS: ReadonlyMap<string, Export> = new Map([
  ['KeyC', copyCase],
  ['KeyW', writeCase],
]);

/** Shows a replay in the terminal until the person leaves. With a step, it opens paused there. */
export function watch(
  replay: Replay,
  { step, depth, leaving = 'quit' }: { step?: number; depth?: number; leaving?: string } = {},
): ReturnType<Terminal['run']> {
  const terminal = new Terminal('use --json');
  const match = new ReplayMatch(replay);
  if (step !== undefined) match.seek(step);
  const review = replay.rules.moves === 'together' ? new Review(replay, match, depth) : undefined;
  const canExport = hasRequests(replay);
  const { steps } = replay.result;
  /** It waits for the moves to be judged. */
  let wanted: Export | undefined;
  let news = '';

  const reviewHints = [
    ...hint('e', 'last escape'),
    ...hint('s', 'judge a snake'),
    ...(canExport ? [...hint('c', 'copy request'), ...hint('w', 'write it')] : []),
  ];
  terminal.show({
    needs: (hasColour) => gameExtent(replay.rules, hasColour),
    draw: (screen) =>
      drawGame(screen, {
        position: match.position,
        bots: match.round.botNames,
        notice:
          match.phase === 'over'
            ? headline(replay)
            : `Step ${match.position.steps} of ${steps} · ${match.pace.label}`,
        hints: [
          ...hint('Space', match.isRunning ? 'pause' : 'play'),
          ...hint('←→', 'step'),
          ...(screen.columns >= 70 ? hint('PgUp PgDn Home End', 'jump') : []),
          ...hint('- +', 'pace'),
          ...hint('q', leaving),
        ],
        marks: review?.analysis && marksOf(match.position, review.analysis),
        notes: review && [
          reviewHints,
          ...inTwoLines(news || review.status, screen.columns).map((line) => [line]),
          ...answerLines(replay, match.position.steps, screen.columns),
        ],
      }),
    press(code) {
      news = '';
      wanted = canExport ? EXPORTS.get(code) : undefined;
      if (code === 'Escape' || code === 'KeyQ') terminal.close();
      else if (wanted) review?.followLiving();
      else if (!review?.press(code)) pressReplayKey(match, code);
      if (wanted && review?.seats.length === 0) news = 'The game is over here. Step back for a request.';
    },
    tick(now) {
      match.tick(now, realClock);
      review?.tick();
      if (wanted && review?.analysis) {
        news = wanted(replay, review.analysis);
        wanted = undefined;
      }
      return `${match.isRunning} ${match.position.steps} ${news || review?.status}`;
    },
  });
  return terminal.run();
}

/** Always two, so that the board stays where it is. */
function inTwoLines(text: string, columns: number): string[] {
  const end = text.length > columns ? text.lastIndexOf(' ', columns) : text.length;
  return [text.slice(0, end), text.slice(end).trim()];
}

/** By OSC 52, which works over SSH too. A terminal does not say whether it obeyed. */
function copyCase(replay: Replay, analysis: Analysis): string {
  const text = Buffer.from(JSON.stringify(caseOf(replay, analysis))).toString('base64');
  process.stdout.write(`\x1b]52;c;${text}\x07`);
  return 'Copied, if this terminal allows it. Otherwise w writes a file.';
}

function writeCase(replay: Replay, analysis: Analysis): string {
  const path = `${freeName(caseName(replay, analysis), (name) => existsSync(`${name}.json`))}.json`;
  try {
    writeOutput(path, `${JSON.stringify(caseOf(replay, analysis))}\n`);
    return `Wrote ${path}`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
