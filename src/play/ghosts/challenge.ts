import { InputError } from '../../base/errors.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { count } from '../words.ts';
import { makeRunCode } from './run-code.ts';
import { compareRuns, standingOf } from './standing.ts';

/** The longest link that every chat app and mailer passes on whole. */
export const SAFE_LINK_LENGTH = 2000;

/** The Challenge page's query. */
export function makeChallenge(run: Replay): string {
  return `run=${makeRunCode(run)}`;
}

/** The run's code in a query, without whatever other apps have put round it. */
export function codeOfChallenge(query: string): string {
  const [, code] = /(?:^|[&?;])run(?:=|%3D)([a-z\d]*)/i.exec(query) ?? [];
  if (!code) throw new InputError('it has been cut short, and holds no game');
  return code;
}

/** "Score to beat: 23" */
export function describeTarget(rival: Replay): string {
  const { score, steps, isWon } = standingOf(rival);
  return isWon ? `To beat: ${score} in ${count(steps, 'step')}` : `Score to beat: ${score}`;
}

export interface Verdict {
  readonly isWin: boolean;
  readonly headline: string;
  readonly detail: string;
}

/** How a person's run compares with the one that they were challenged by. */
export function verdictOf(run: Replay, rival: Replay): Verdict {
  const [own, other] = [standingOf(run), standingOf(rival)];
  const lead = compareRuns(own, other);
  const headline = lead > 0 ? 'You win!' : lead < 0 ? 'Your friend wins' : 'A tie';
  const ownSteps = own.isWon && other.isWon ? `You took ${count(own.steps, 'step')}. ` : '';
  const theirs = `Your friend scored ${other.score}${other.isWon ? ` in ${count(other.steps, 'step')}` : ''}`;
  return { isWin: lead > 0, headline, detail: ownSteps + theirs };
}
