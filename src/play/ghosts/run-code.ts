import { strFromU8, strToU8 } from 'fflate';
import { advance, createGame } from '../../engine/core/game.ts';
import { resultOf } from '../../engine/core/runner.ts';
import type { Replay } from '../../engine/replay/replay.ts';
import { trackPlayer } from '../../engine/replay/track.ts';
import { altered, makeEnvelope, parseEnvelope, tooLong } from '../links/envelope.ts';
import { makeLink, parseLink } from '../links/link.ts';
import { timeLimit } from '../match/clock.ts';
import { makeTurnBytes, parseTurnBytes } from './turn-bytes.ts';

/** Three and a half hours of the classic game. */
export const MAX_RUN_STEPS = 100_000;

/** Under some rules a step on a huge board is dear, so steps alone do not bound the wait. */
const CHECK_MS = 2000;

const LINE_END = 10;

/** A solo game as one word: a line with its link, steps and score, then its turns. Throws if it is too long. */
export function makeRunCode({ ruleset, rules, tracks, result }: Replay): string {
  const { seed, steps, snakes } = result;
  if (steps > MAX_RUN_STEPS) throw tooLong();
  const head = strToU8(`${makeLink({ setup: { ruleset, rules }, seed })} ${steps} ${snakes[0].score}\n`);
  return makeEnvelope(Uint8Array.from([...head, ...makeTurnBytes(tracks[0])]));
}

/** Plays the run, so that its result is what its turns earn. Throws an `InputError` that says what is wrong. */
export function parseRunCode(code: string, hasTime = timeLimit(CHECK_MS)): Replay {
  const bytes = parseEnvelope(code);
  const lineEnd = bytes.indexOf(LINE_END);
  const [, query, steps, score] =
    /^(\S+) (\d+) (\d+)\n$/.exec(strFromU8(bytes.subarray(0, lineEnd + 1))) ?? [];
  if (!query) throw altered();
  if (+steps > MAX_RUN_STEPS) throw tooLong();
  const { setup, seed } = parseLink(query);
  const track = parseTurnBytes(bytes.subarray(lineEnd + 1));
  if (seed === null || setup.rules.mode !== 'solo' || (track.steps.at(-1) ?? 0) > +steps) throw altered();

  const game = createGame(setup.rules, seed);
  const { position } = game;
  const players = [trackPlayer(track)];
  while (position.end === null && position.steps < +steps) {
    if (!hasTime()) throw tooLong();
    advance(game, players);
  }
  if (position.steps !== +steps || position.snakes[0].score !== +score) throw altered();
  return { ruleset: setup.ruleset, rules: position.rules, tracks: [track], result: resultOf(game) };
}
