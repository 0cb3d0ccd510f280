import { InputError } from '../../base/errors.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { makeRunCode } from './run-code.ts';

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
