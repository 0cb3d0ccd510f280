import type { GhostFrame } from '../../../play/ghosts/ghost.ts';
import { type Brush, disc } from '../../board/paint/brush.ts';
import { angleOf } from '../../board/paint/snake/snake.ts';
import { Spine } from '../../board/paint/snake/spine.ts';

const BODY_ALPHA = 0.2;
const HEAD_ALPHA = 0.6;

/** Thinner than a snake and see-through, with a ring for a head, so that it is never taken for something solid. */
export function paintGhost(brush: Brush, { position, progress, presence }: GhostFrame, colour: string): void {
  const { context } = brush;
  const [snake] = position.snakes;
  if (presence === 0 || snake.length === 0) return;
  const spine = new Spine(position, snake, progress, true);
  context.save();
  context.lineCap = context.lineJoin = 'round';
  context.strokeStyle = colour;
  context.globalAlpha = BODY_ALPHA * presence;
  context.lineWidth = 0.5;
  spine.trace(context, spine.front, spine.back);
  context.stroke();

  context.globalAlpha = HEAD_ALPHA * presence;
  context.lineWidth = 0.06;
  const angle = angleOf(snake.heading);
  for (const [x, y] of spine.pointsAt(spine.front)) {
    context.beginPath();
    context.arc(x, y, 0.38, 0, 2 * Math.PI);
    context.stroke();
    for (const eye of [angle - 1, angle + 1])
      disc(brush, x + 0.19 * Math.cos(eye), y + 0.19 * Math.sin(eye), 0.07, colour);
  }
  context.restore();
}
