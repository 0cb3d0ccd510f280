import { expect, test } from 'vitest';
import { draw } from '../../../test/support/games/drawing.ts';
import { straightReplay } from '../../../test/support/games/replay.ts';
import { parseReplay } from '../../engine/replay/check.ts';
import { Playback } from '../../engine/replay/playback.ts';
import { ReplayMatch } from './replay-match.ts';

const replay = parseReplay(straightReplay(500_000));

/** Ten milliseconds pass at each look. */
function slowClock() {
  let now = 0;
  return () => (now += 10);
}

test('a far jump takes several frames, and one to where it has been takes none', () => {
  const match = new ReplayMatch(replay);
  match.seek(400_007);
  let frames = 0;
  while (match.target !== undefined) match.tick(frames++, slowClock());
  expect(frames).toBeGreaterThan(3);
  expect([match.phase, draw(match.position)]).toEqual(['paused', draw(new Playback(replay).seek(400_007))]);
  match.seek(3);
  match.seek(390_000);
  expect(match.position.steps).toBe(390_000);
});

test('playing gives up a jump', () => {
  const match = new ReplayMatch(replay);
  match.seek(Infinity);
  const { steps } = match.position;
  match.togglePause();
  match.tick(0, slowClock());
  expect([match.phase, match.position.steps]).toEqual(['playing', steps + 1]);
});
