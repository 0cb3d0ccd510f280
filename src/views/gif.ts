import { speedOf } from '../engine/core/position.ts';
import { Playback } from '../engine/replay/playback.ts';
import type { Replay } from '../engine/replay/replay.ts';
import { Animation } from '../pixels/gif.ts';
import { PICTURE_PALETTE, Picture } from './picture.ts';

/** A game with more steps than this skips some, and so plays faster. */
const MAX_FRAMES = 3000;

/** Browsers show a shorter frame for a tenth of a second instead. */
const MIN_FRAME_MS = 20;

const LAST_FRAME_MS = 2000;
const FRAMES_PER_REPORT = 25;

/** A replay as a GIF. `report` hears the share done now and then, and is awaited so that a page can draw. */
export async function makeGif(
  replay: Replay,
  report: (share: number) => void | Promise<void> = () => {},
): Promise<Uint8Array<ArrayBuffer>> {
  const playback = new Playback(replay);
  const picture = new Picture(
    playback.position,
    replay.result.snakes.map(({ bot }) => bot),
  );
  const animation = new Animation(picture.frame.width, picture.frame.height, PICTURE_PALETTE);
  const leastStride = Math.ceil(playback.steps / MAX_FRAMES);

  for (let step = 0, frames = 1; step < playback.steps; frames++) {
    const position = playback.seek(step);
    const stepMs = 1000 / speedOf(position);
    const stepsInFrame = Math.ceil(MIN_FRAME_MS / stepMs);
    animation.add(picture.draw(position), stepsInFrame * stepMs);
    step += Math.max(stepsInFrame, leastStride);
    if (frames % FRAMES_PER_REPORT === 0) await report(position.steps / playback.steps);
  }
  animation.add(picture.draw(playback.seek(playback.steps)), LAST_FRAME_MS);
  return animation.finish();
}
